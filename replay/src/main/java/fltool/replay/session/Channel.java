package fltool.replay.session;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;

/** Requests come on standard input and answers go to standard output, each a line of URL-encoded words. */
public final class Channel {
    private static final BufferedReader REQUESTS =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    private static final OutputStream ANSWERS = new FileOutputStream(FileDescriptor.out);

    private Channel() {}

    /** Null once fltool has closed the channel, or has died. */
    public static String[] receive() {
        try {
            String line = REQUESTS.readLine();
            if (line == null) {
                return null;
            }
            String[] words = line.split(" ", -1);
            for (int at = 0; at < words.length; at++) {
                words[at] = URLDecoder.decode(words[at], "UTF-8");
            }
            return words;
        } catch (IOException fault) {
            throw new UncheckedIOException(fault);
        }
    }

    /** The JVM and child processes write here too, so an answer has a line and a mark of its own. */
    public static synchronized void send(Object... words) {
        try {
            StringBuilder line = new StringBuilder("\n@fltool");
            for (Object word : words) {
                line.append(' ').append(URLEncoder.encode(String.valueOf(word), "UTF-8"));
            }
            ANSWERS.write(line.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
        } catch (IOException nobodyListens) {
            Runtime.getRuntime().halt(1);
        }
    }
}
