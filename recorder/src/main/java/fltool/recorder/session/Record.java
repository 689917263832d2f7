package fltool.recorder.session;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One record of a recording: a tag, the length of the rest, then fields. docs/contributing.md defines them. */
final class Record {
    private static final int HEAD = 5;
    private static final int WORD_BITS = 32;

    private ByteBuffer bytes = ByteBuffer.allocate(256);

    Record(char tag) {
        bytes.put((byte) tag).putInt(0);
    }

    Record number(int value) {
        reserve(Integer.BYTES).putInt(value);
        return this;
    }

    Record time(long milliseconds) {
        reserve(Long.BYTES).putLong(milliseconds);
        return this;
    }

    Record text(String value) {
        byte[] encoded = value.getBytes(StandardCharsets.UTF_8);
        reserve(Integer.BYTES + encoded.length).putInt(encoded.length).put(encoded);
        return this;
    }

    Record numbers(int[] values) {
        number(values.length);
        for (int value : values) {
            number(value);
        }
        return this;
    }

    /** A set of ids, as pairs of word number and bits. {@code scratch} has a zero for every word, before and after. */
    Record idSet(Numbers ids, int[] scratch) {
        int[] pairs = new int[2 * ids.size];
        int used = 0;
        for (int at = 0; at < ids.size; at++) {
            int word = ids.values[at] / WORD_BITS;
            if (scratch[word] == 0) {
                pairs[used] = word;
                used += 2;
            }
            scratch[word] |= 1 << ids.values[at] % WORD_BITS;
        }
        for (int at = 0; at < used; at += 2) {
            pairs[at + 1] = scratch[pairs[at]];
            scratch[pairs[at]] = 0;
        }
        return numbers(Arrays.copyOf(pairs, used));
    }

    byte[] toBytes() {
        bytes.putInt(1, bytes.position() - HEAD);
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private ByteBuffer reserve(int more) {
        if (bytes.remaining() < more) {
            bytes = ByteBuffer.allocate(2 * (bytes.position() + more)).put(bytes.array(), 0, bytes.position());
        }
        return bytes;
    }
}
