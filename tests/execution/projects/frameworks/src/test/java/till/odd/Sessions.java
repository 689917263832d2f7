package till.odd;

import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.notification.RunListener;

/** Runs a class with one JaCoCo session for each test, as the listeners that people write do. */
class Sessions extends RunListener {
    public static void main(String[] testClass) throws Exception {
        JUnitCore junit = new JUnitCore();
        junit.addListener(new Sessions());
        junit.run(Class.forName(testClass[0]));
    }

    @Override
    public void testFinished(Description test) throws Exception {
        Object agent = Class.forName("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
        Class<?> api = Class.forName("org.jacoco.agent.rt.IAgent");
        api.getMethod("setSessionId", String.class).invoke(agent, test.getClassName() + " " + test.getMethodName());
        api.getMethod("dump", boolean.class).invoke(agent, true);
    }
}
