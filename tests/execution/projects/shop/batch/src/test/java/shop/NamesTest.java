package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class NamesTest {
    @Test
    public void module() {
        assertEquals("batch", Names.module());
    }

    /** The test that builds this project writes Huge.java. */
    @Test
    public void huge() {
        assertEquals(1, Huge.small(Huge.large(0)));
    }
}
