package fltool.recorder.session;

import java.util.Arrays;

/** Lines in order of first hit, with their first and last steps. */
final class Hits {
    private static final int INITIAL_SIZE = 32;

    int size;
    int[] ids = new int[INITIAL_SIZE];
    int[] firstSteps = new int[INITIAL_SIZE];
    int[] lastSteps;

    void add(int id, int step) {
        if (size == ids.length) {
            // Both are made before either is stored, since a test may have used up the heap or the stack.
            int[] moreIds = Arrays.copyOf(ids, size * 2);
            firstSteps = Arrays.copyOf(firstSteps, size * 2);
            ids = moreIds;
        }
        ids[size] = id;
        firstSteps[size] = step;
        size++;
    }
}
