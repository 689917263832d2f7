package fltool.replay.edits;

/**
 * What edited code calls to ask which of its edits is on. Each place with edits is a numbered site.
 *
 * <p>Nothing here is synchronized, since it runs in the hottest loops, and a count that is slightly off does no harm.
 */
public final class Switch {
    private static int activeSite = -1;
    private static int activeEdit;
    private static int onlyVisit;
    private static long stepsLeft = Long.MAX_VALUE;
    private static int[] visits = new int[0];
    private static int[] timesTrue = new int[0];

    private Switch() {}

    /** Counts a step, and tells whether this visit of the site is to be edited. */
    public static boolean at(int site) {
        if (--stepsLeft < 0) {
            throw new Error("fltool stopped the test, which took too many steps");
        }
        int visit = ++visits[site];
        return site == activeSite && (onlyVisit == 0 || onlyVisit == visit);
    }

    public static boolean is(int edit) {
        return edit == activeEdit;
    }

    /** Notes the value of a condition that was left as it is. */
    public static boolean saw(int site, boolean value) {
        timesTrue[site] += value ? 1 : 0;
        return value;
    }

    /** A site of -1 turns all edits off. A visit of 0 stands for every visit. */
    static void set(int siteCount, int site, int edit, int visit, long steps) {
        visits = new int[siteCount];
        timesTrue = new int[siteCount];
        activeSite = site;
        activeEdit = edit;
        onlyVisit = visit;
        stepsLeft = steps;
    }

    static void useUpSteps() {
        stepsLeft = -1;
    }

    static boolean isOutOfSteps() {
        return stepsLeft < 0;
    }

    /** {@code SITE:VISITS:TRUE} for each site that was visited, with commas between. */
    static String visited() {
        StringBuilder text = new StringBuilder();
        for (int site = 0; site < visits.length; site++) {
            if (visits[site] > 0) {
                text.append(site).append(':').append(visits[site]).append(':').append(timesTrue[site]).append(',');
            }
        }
        return text.toString();
    }
}
