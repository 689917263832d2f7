package fltool.replay.frameworks;

import fltool.replay.session.Tally;
import fltool.replay.session.Target;
import java.util.List;

/** A way to run tests. Its class is loaded only if the project has that framework. */
interface Framework {
    /** Runs those of the targets that it finds in the class {@code entry}. */
    void run(Class<?> entry, List<Target> targets, Tally tally) throws Exception;
}
