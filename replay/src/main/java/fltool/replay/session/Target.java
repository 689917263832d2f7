package fltool.replay.session;

import java.util.Arrays;
import java.util.List;

/** A test that fltool asks for, as the build's report or recording named it. */
public final class Target {
    private static final List<String> LABELS_OF_A_CLASS =
            Arrays.asList("", "initializationError", "classMethod", "executionError");

    public final int number;
    public final String owner;
    public final String label;
    /** The JUnit Platform's id, or empty. */
    public final String uniqueId;
    /** The class that the build tool ran, which may be a suite or a subclass. It may be empty. */
    public final String suite;
    /** Whether it stands for a class's set-up and tear-down, and so for all its tests. */
    public boolean isWholeClass;

    /** How many tests of the same name come before this one. */
    int namesakesBefore;
    boolean isSettled;

    public Target(int number, String owner, String label, String uniqueId, String suite, int namesakesBefore) {
        this.number = number;
        this.owner = owner;
        this.label = plain(label);
        this.uniqueId = uniqueId.startsWith("[engine:") ? uniqueId : "";
        this.suite = suite;
        this.namesakesBefore = namesakesBefore;
        this.isWholeClass = LABELS_OF_A_CLASS.contains(label) || label.equals(owner);
    }

    /** The label without parameter types and row. */
    public String method() {
        return label.split("[(\\[]", 2)[0];
    }

    public String outermostClass() {
        return owner.split("\\$", 2)[0];
    }

    public boolean matches(Node node) {
        if (!uniqueId.isEmpty()) {
            // A scenario may be run without the suite around it.
            return node.id.startsWith("[engine:") && uniqueId.endsWith(node.id);
        }
        boolean hasOwner = node.owners.contains(owner) || namesTheFeatureOf(node);
        return hasOwner && (isWholeClass ? node.isClass : node.names.contains(label));
    }

    /** Whether this test cannot run unless the container does. */
    boolean mayLieIn(Node container) {
        if (!uniqueId.isEmpty()) {
            return uniqueId.contains(container.id + "/");
        }
        if (!container.method.isEmpty()) {
            return container.owners.contains(owner) && container.method.equals(method());
        }
        boolean isOuter = container.className.isEmpty() || owner.startsWith(container.className + "$");
        return isOuter || container.className.equals(suite) || container.owners.contains(owner);
    }

    /** Gradle writes {@code feature_classpath_fees.feature} for {@code [feature:classpath%3Afees.feature]}. */
    private boolean namesTheFeatureOf(Node node) {
        return owner.startsWith("feature_") && lettersOf(node.id).contains(lettersOf(owner));
    }

    private static String lettersOf(String text) {
        return text.replaceAll("%\\p{XDigit}{2}|[\\W_]", "");
    }

    /** Tools write {@code adds}, {@code adds()}, {@code adds(int)} or {@code adds{int}}. */
    static String plain(String name) {
        return name.replace('{', '(').replace('}', ')').replace("()", "").trim();
    }
}
