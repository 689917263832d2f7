package fltool.replay;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.StringJoiner;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Model;
import org.apache.maven.model.io.xpp3.MavenXpp3Writer;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.graph.Dependency;

/**
 * A Maven extension that writes each module's effective pom, and ends Maven before any plugin runs. The help plugin
 * could do the same, but would have to be downloaded into the user's repository.
 */
public final class EffectivePoms extends AbstractMavenLifecycleParticipant {
    /** Set by Maven, as components.xml asks. */
    private ProjectDependenciesResolver resolver;

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        String folder = session.getUserProperties().getProperty("fltool.poms");
        if (folder == null) {
            // A test has started a Maven of its own, with this jar on the class path.
            return;
        }
        for (MavenProject project : session.getProjects()) {
            // So that one module finds another in its target folder, as it does in `mvn test`.
            project.addLifecyclePhase("compile");
            project.addLifecyclePhase("test-compile");
        }
        int number = 0;
        for (MavenProject project : session.getProjects()) {
            Model model = project.getModel().clone();
            model.addProperty("basedir", project.getBasedir().getPath());
            if (session.getUserProperties().containsKey("fltool.class.paths")) {
                model.addProperty("fltool.class.path", testClassPath(project, session));
            }
            try (OutputStream out = new FileOutputStream(new File(folder, ++number + ".xml"))) {
                new MavenXpp3Writer().write(out, model);
            } catch (IOException fault) {
                throw new MavenExecutionException("fltool cannot write the effective pom", fault);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    /** Empty if a dependency is not in the local repository, which means that the module's tests have never run. */
    @SuppressWarnings("deprecation") // Artifact.getPath is not in Maven 3.9 and older.
    private String testClassPath(MavenProject project, MavenSession session) {
        StringJoiner entries = new StringJoiner(File.pathSeparator);
        entries.add(project.getBuild().getTestOutputDirectory()).add(project.getBuild().getOutputDirectory());
        try {
            DependencyResolutionRequest request =
                    new DefaultDependencyResolutionRequest(project, session.getRepositorySession());
            for (Dependency dependency : resolver.resolve(request).getDependencies()) {
                if (!dependency.getArtifact().getExtension().equals("pom")) {
                    entries.add(dependency.getArtifact().getFile().getPath());
                }
            }
        } catch (DependencyResolutionException missing) {
            return "";
        }
        return entries.toString();
    }
}
