package dates;

public class Years {
    public static boolean isLeap(int year) {
        return year % 4 == 0;
    }
}
