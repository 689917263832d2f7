package fltool.replay;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Model;
import org.apache.maven.model.io.xpp3.MavenXpp3Writer;
import org.apache.maven.project.MavenProject;

/**
 * A Maven extension that writes each module's effective pom, and ends Maven before any plugin runs. The help plugin
 * could do the same, but would have to be downloaded into the user's repository.
 */
public final class EffectivePoms extends AbstractMavenLifecycleParticipant {
    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        String folder = session.getUserProperties().getProperty("fltool.poms");
        if (folder == null) {
            // A test has started a Maven of its own, with this jar on the class path.
            return;
        }
        int number = 0;
        for (MavenProject project : session.getProjects()) {
            Model model = project.getModel().clone();
            model.addProperty("basedir", project.getBasedir().getPath());
            try (OutputStream out = new FileOutputStream(new File(folder, ++number + ".xml"))) {
                new MavenXpp3Writer().write(out, model);
            } catch (IOException fault) {
                throw new MavenExecutionException("fltool cannot write the effective pom", fault);
            }
        }
        Runtime.getRuntime().halt(0);
    }
}
