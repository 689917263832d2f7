package fltool.replay.frameworks;

import java.lang.annotation.Annotation;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A suite class that has Cucumber write reports. No setting can overrule the suite's own, so its scenarios are run
 * without it, with its other settings.
 */
final class CucumberSuite {
    private static final Pattern SCENARIO = Pattern.compile("(.*\\[suite:([\\w.$]+)]/)\\[engine:cucumber].*");

    final String className;
    final Map<String, String> settings;
    private final String idPrefix;

    private CucumberSuite(String className, Map<String, String> settings, String idPrefix) {
        this.className = className;
        this.settings = settings;
        this.idPrefix = idPrefix;
    }

    /** Null unless all the ids are scenarios of one such suite. */
    static CucumberSuite around(Collection<String> ids) {
        Matcher first = SCENARIO.matcher(ids.iterator().next());
        if (!first.matches() || !ids.stream().allMatch(id -> id.startsWith(first.group(1) + "[engine:cucumber]"))) {
            return null;
        }
        try {
            Map<String, String> settings = settingsOf(first.group(2));
            boolean writesReports = settings.remove("cucumber.plugin") != null;
            return writesReports ? new CucumberSuite(first.group(2), settings, first.group(1)) : null;
        } catch (ReflectiveOperationException suiteIsGone) {
            return null;
        }
    }

    String idWithin(String id) {
        return id.substring(idPrefix.length());
    }

    private static Map<String, String> settingsOf(String className) throws ReflectiveOperationException {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        Class<? extends Annotation> type =
                loader.loadClass("org.junit.platform.suite.api.ConfigurationParameter").asSubclass(Annotation.class);
        Map<String, String> settings = new HashMap<>();
        for (Annotation setting : loader.loadClass(className).getAnnotationsByType(type)) {
            String key = (String) type.getMethod("key").invoke(setting);
            settings.put(key, (String) type.getMethod("value").invoke(setting));
        }
        return settings;
    }
}
