package text;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import org.junit.Ignore;
import org.junit.Test;

public class WordsTest {
    @Test
    public void findsTheLastWord() {
        assertEquals("b", Words.last("a b"));
    }

    @Test
    public void refusesNull() {
        assertThrows(NullPointerException.class, () -> Words.last(null));
    }

    @Ignore
    @Test
    public void handlesTabs() {}
}
