package till.odd;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.util.Arrays;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeSet;
import org.junit.Test;

/** Tests that pass in a plain build, and would fail if they met the recorder. */
public class Unseen {
    @Test
    public void aChildHasTheSameEnvironment() throws Exception {
        Set<String> own = new TreeSet<>();
        System.getenv().forEach((name, value) -> own.add(name + '=' + value));
        Process child = new ProcessBuilder("env", "-0").start();
        String printed = new Scanner(child.getInputStream()).useDelimiter("\\A").next();
        assertEquals(own, new TreeSet<>(Arrays.asList(printed.split("\0"))));
        assertFalse(printed.contains("fltool-agent") || printed.contains("fltool-gradle") || printed.contains("fltool-programs"));
    }

    @Test
    public void mostOfASmallHeapIsFree() {
        assertEquals(8 << 20, new byte[8 << 20].length);
    }

    public static class Leaks {
        @Test
        public void logsIn() {
            throw new IllegalStateException(
                    "refused " + System.getProperty("db.password") + " and " + System.getenv("TILL_TOKEN"));
        }
    }
}
