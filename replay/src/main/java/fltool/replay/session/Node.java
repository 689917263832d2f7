package fltool.replay.session;

import java.util.ArrayList;
import java.util.List;

/** A test or a container of tests in any framework, with every name that a report might give it. */
public final class Node {
    public final Node parent;
    /** As the recorder writes it. */
    public String id = "";
    public String className = "";
    public String method = "";
    public boolean isClass;
    public boolean isTest;
    public final List<String> owners = new ArrayList<>();

    final List<String> names = new ArrayList<>();
    final List<Target> targets = new ArrayList<>();
    /** The first failure within it of a test that was not asked for by itself. */
    Throwable failureInside;
    boolean hasPassInside;
    long startedAt;

    /** It lies in its parent's class, until {@link #ofClass} says otherwise. */
    public Node(Node parent) {
        this.parent = parent;
        if (parent != null) {
            className = parent.className;
            owners.addAll(parent.owners);
        }
    }

    public Node ofClass(String name) {
        className = name;
        owners.clear();
        owners.add(name);
        return this;
    }

    public boolean isAskedFor() {
        return !targets.isEmpty();
    }

    public Node named(String name) {
        names.add(Target.plain(name));
        return this;
    }
}
