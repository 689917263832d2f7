package fltool.recorder.session;

import java.util.Arrays;

/** A list of ints that grows. */
final class Numbers {
    int size;
    int[] values = new int[16];

    /** Apart from {@link #add}, so that two lists stay in step although a test has used up the heap or the stack. */
    void makeRoom() {
        if (size == values.length) {
            values = Arrays.copyOf(values, size * 2);
        }
    }

    void add(int value) {
        makeRoom();
        values[size++] = value;
    }
}
