package fltool.replay.frameworks;

import fltool.replay.session.Node;
import fltool.replay.session.Target;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/** Finds the JUnit Platform's ids for the names that reports give to tests. */
final class PlatformPlan {
    private static final Pattern NUMBERED_ROW = Pattern.compile("[^\\[]+\\[([0-9]+)]");
    private static final Pattern TEMPLATE = Pattern.compile(".*/\\[test-template:[^/]*");

    private final TestPlan plan;
    private final Node top;
    private final Map<String, Node> nodes = new HashMap<>();
    private final List<TestIdentifier> inOrder = new ArrayList<>();

    /** {@code top} lies above the engines, and may be null. */
    PlatformPlan(TestPlan plan, Node top) {
        this.top = top;
        this.plan = plan;
        for (TestIdentifier root : plan.getRoots()) {
            addWithDescendants(root);
        }
    }

    /** Rows do not exist before they run, so one that has only a display name is reached through its whole method. */
    List<String> idsFor(Target target) {
        List<String> exact = new ArrayList<>();
        List<String> ofItsMethod = new ArrayList<>();
        List<String> ofAnyMethod = new ArrayList<>();
        for (TestIdentifier test : inOrder) {
            Node node = nodeOf(test);
            boolean makesRows = test.isContainer() && !node.isClass && plan.getChildren(test).isEmpty();
            if (target.matches(node)) {
                exact.add(node.id);
            } else if (makesRows && node.owners.contains(target.owner)) {
                ofAnyMethod.add(node.id);
                if (node.method.equals(target.method().trim())) {
                    ofItsMethod.add(rowOrAll(node.id, target));
                }
            }
        }
        // A search of the class path finds a scenario twice, and only its suite has the settings that it needs.
        if (exact.stream().anyMatch(id -> id.contains("]/[engine:cucumber]"))) {
            exact.removeIf(id -> id.startsWith("[engine:cucumber]"));
        }
        if (!exact.isEmpty()) {
            return exact;
        }
        return ofItsMethod.isEmpty() ? ofAnyMethod : ofItsMethod;
    }

    synchronized Node nodeOf(TestIdentifier test) {
        Node node = nodes.get(test.getUniqueId());
        if (node == null) {
            node = describe(test, plan.getParent(test).orElse(null));
            nodes.put(node.id, node);
        }
        return node;
    }

    private Node describe(TestIdentifier test, TestIdentifier parent) {
        Node node = new Node(parent == null ? top : nodeOf(parent));
        node.id = test.getUniqueId();
        node.isTest = parent != null && test.isTest();
        TestSource source = test.getSource().orElse(null);
        if (source instanceof ClassSource && !node.isTest) {
            node.ofClass(((ClassSource) source).getClassName()).isClass = true;
            addNamesOfClass(node, test);
        } else if (source instanceof MethodSource) {
            node.method = ((MethodSource) source).getMethodName();
            node.owners.add(((MethodSource) source).getClassName());
        }
        if (parent != null) {
            // Cucumber has features where others have classes.
            node.owners.add(parent.getDisplayName());
            node.owners.add(parent.getLegacyReportingName());
        }
        if (!node.isClass) {
            node.named(test.getLegacyReportingName()).named(test.getDisplayName());
        }
        return node;
    }

    private static void addNamesOfClass(Node node, TestIdentifier test) {
        node.owners.add(test.getDisplayName());
        if (node.parent != null && node.parent.isClass) {
            // An inherited nested class goes by the class that is being run, too.
            String simpleName = node.className.substring(node.className.lastIndexOf('$') + 1);
            for (String outer : node.parent.owners) {
                node.owners.add(outer + "$" + simpleName);
                node.owners.add(outer + " " + test.getDisplayName());
            }
        }
    }

    private static String rowOrAll(String id, Target target) {
        Matcher row = NUMBERED_ROW.matcher(target.label);
        boolean canSelectRow = row.matches() && TEMPLATE.matcher(id).matches();
        return canSelectRow ? id + "/[test-template-invocation:#" + row.group(1) + "]" : id;
    }

    private void addWithDescendants(TestIdentifier test) {
        inOrder.add(test);
        for (TestIdentifier child : plan.getChildren(test)) {
            addWithDescendants(child);
        }
    }
}
