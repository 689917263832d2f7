package fltool.recorder.session;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** What ran in a test, a set-up or an initializer. Times are readings of the probes' clock. */
final class Hits {
    final int startTime;
    final Numbers ids = new Numbers();
    final Numbers firstTimes = new Numbers();
    /** The slots of the methods, in order of first entry. */
    final Numbers slots = new Numbers();
    /** The times at which the clock moved for something other than a line of test code. */
    final Numbers extraTicks = new Numbers();

    int[] lastTimes = new int[0];

    Hits(int startTime) {
        this.startTime = startTime;
    }

    void add(int id, int time) {
        ids.makeRoom();
        firstTimes.add(time);
        ids.values[ids.size++] = id;
    }

    /**
     * The ids in order of first hit, their first steps and their last steps. Lines that share a time are put in the
     * order in which a call returns: the test's line, then the method entered last, then those before it.
     */
    int[][] steps() {
        Map<Integer, Integer> entryOfSlot = new HashMap<>();
        for (int at = 0; at < slots.size; at++) {
            entryOfSlot.put(slots.values[at], at);
        }
        final long[] keys = new long[ids.size];
        Integer[] order = new Integer[ids.size];
        for (int at = 0; at < ids.size; at++) {
            int entry = entryOfSlot.getOrDefault(Tracer.slotOf(ids.values[at]), slots.size);
            keys[at] = elapsed(firstTimes.values[at]) * (slots.size + 1) + slots.size - entry;
            order[at] = at;
        }
        Arrays.sort(order, new Comparator<Integer>() {
            @Override
            public int compare(Integer one, Integer other) {
                return Long.compare(keys[one], keys[other]);
            }
        });
        int[][] columns = new int[3][ids.size];
        for (int row = 0; row < ids.size; row++) {
            columns[0][row] = ids.values[order[row]];
            columns[1][row] = stepAt(firstTimes.values[order[row]]);
            columns[2][row] = Math.max(columns[1][row], stepAt(lastTimes[order[row]]));
        }
        return columns;
    }

    private int stepAt(int time) {
        long elapsed = elapsed(time);
        int ticksBefore = 0;
        for (int beyond = extraTicks.size; ticksBefore < beyond; ) {
            int middle = (ticksBefore + beyond) >>> 1;
            if (elapsed(extraTicks.values[middle]) <= elapsed) {
                ticksBefore = middle + 1;
            } else {
                beyond = middle;
            }
        }
        return (int) Math.max(0, Math.min(elapsed - ticksBefore, Integer.MAX_VALUE));
    }

    private long elapsed(int time) {
        return includes(time) ? Integer.toUnsignedLong(time - startTime) : 0;
    }

    /** Of the clock's whole circle, only the quarter before the start counts as the past. Zero means never. */
    boolean includes(int time) {
        return time != 0 && (time - startTime) >>> 30 != 3;
    }
}
