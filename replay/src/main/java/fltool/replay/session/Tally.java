package fltool.replay.session;

import java.util.ArrayList;
import java.util.List;

/** Turns the events of any framework into one answer for each test that was asked for. */
public final class Tally {
    /** How a node ended. */
    public enum Status {
        PASSED,
        FAILED,
        SKIPPED,
        MISSING
    }

    private final List<Target> targets;

    public Tally(List<Target> targets) {
        this.targets = targets;
    }

    public synchronized void started(Node node) {
        node.startedAt = System.nanoTime();
        for (Target target : targets) {
            if (!target.isSettled && target.matches(node) && target.namesakesBefore-- <= 0) {
                node.targets.add(target);
            }
        }
        announce(node.isTest ? "test" : "set-up", node, waitingFor(node));
    }

    public synchronized void finished(Node node, Status status, Throwable thrown) {
        if (status != Status.PASSED) {
            for (Target target : waitingFor(node)) {
                settle(target, status, thrown, node);
            }
        } else if (node.failureInside != null) {
            status = Status.FAILED;
            thrown = node.failureInside;
        } else if (!node.isTest && !node.hasPassInside) {
            status = Status.SKIPPED;
        }
        for (Target target : node.targets) {
            settle(target, status, thrown, node);
        }
        if (node.parent != null) {
            boolean isUnclaimed = !node.isAskedFor();
            node.parent.hasPassInside |= status == Status.PASSED || (status == Status.FAILED && !isUnclaimed);
            if (status == Status.FAILED && isUnclaimed && node.parent.failureInside == null) {
                node.parent.failureInside = thrown;
            }
        }
        announce("set-up", node.parent, new ArrayList<Target>());
    }

    public synchronized List<Target> unsettled() {
        List<Target> left = new ArrayList<>();
        for (Target target : targets) {
            if (!target.isSettled) {
                left.add(target);
            }
        }
        return left;
    }

    /** Settles whatever has not run. {@code reason} may be null. */
    public synchronized void close(Throwable reason) {
        for (Target target : targets) {
            missing(target, reason);
        }
    }

    public synchronized void missing(Target target, Throwable reason) {
        settle(target, Status.MISSING, reason, null);
    }

    private List<Target> waitingFor(Node node) {
        List<Target> waiting = new ArrayList<>();
        if (!node.isTest) {
            for (Target target : targets) {
                if (!target.isSettled && !node.targets.contains(target) && target.mayLieIn(node)) {
                    waiting.add(target);
                }
            }
        }
        return waiting;
    }

    /** Tells fltool which tests to hold responsible if the JVM now hangs or dies. */
    private static void announce(String phase, Node innermost, List<Target> responsible) {
        for (Node node = innermost; node != null; node = node.parent) {
            responsible.addAll(node.targets);
        }
        List<Object> words = new ArrayList<>();
        words.add(phase);
        for (Target target : responsible) {
            words.add(target.number);
        }
        Channel.send(words.toArray());
    }

    private static void settle(Target target, Status status, Throwable thrown, Node node) {
        if (!target.isSettled) {
            target.isSettled = true;
            long nanoseconds = node == null ? 0 : System.nanoTime() - node.startedAt;
            Channel.send("result", target.number, status, nanoseconds, node == null ? "" : node.id, Stacks.of(thrown));
        }
    }
}
