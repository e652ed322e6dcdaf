package assay;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Objects;
import java.util.Properties;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.DefaultArtifact;
import org.apache.maven.artifact.handler.DefaultArtifactHandler;
import org.apache.maven.project.MavenProject;

/** Carries what a module's build leaves in Maven's memory, such as an agent's path, to a later process. */
final class Memory {
  private Memory() {}

  private static Path fileOf(MavenProject project) {
    return Paths.get(Channel.orders("memory").get(0), project.getId());
  }

  static void keep(MavenProject project) {
    Properties kept = new Properties();
    project.getProperties().forEach((key, value) -> kept.setProperty("property:" + key, String.valueOf(value)));
    kept.setProperty("pom:", project.getFile().getPath());
    if (project.getArtifact().getFile() != null) {
      kept.setProperty("artifact:", project.getArtifact().getFile().getPath());
    }
    for (Artifact attached : project.getAttachedArtifacts()) {
      String name = attached.getArtifactHandler().getExtension() + ":" + Objects.toString(attached.getClassifier(), "");
      if (attached.getFile() != null) {
        kept.setProperty("attached:" + name, attached.getFile().getPath());
      }
    }
    try (OutputStream out = Files.newOutputStream(fileOf(project))) {
      kept.store(out, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void recall(MavenProject project) {
    Properties kept = new Properties();
    try (InputStream in = Files.newInputStream(fileOf(project))) {
      kept.load(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    for (String key : kept.stringPropertyNames()) {
      String[] kindAndName = key.split(":", 2);
      String value = kept.getProperty(key);
      switch (kindAndName[0]) {
        case "property":
          project.getProperties().setProperty(kindAndName[1], value);
          break;
        case "pom":
          project.setPomFile(new File(value));
          break;
        case "artifact":
          project.getArtifact().setFile(new File(value));
          break;
        default:
          attach(project, kindAndName[1].split(":", 2), new File(value));
      }
    }
  }

  @SuppressWarnings("deprecation") // Its replacement is a component, which cannot be reached from here.
  private static void attach(MavenProject project, String[] extensionAndClassifier, File file) {
    String extension = extensionAndClassifier[0];
    Artifact artifact = new DefaultArtifact(project.getGroupId(), project.getArtifactId(), project.getVersion(), null,
        extension, extensionAndClassifier[1], new DefaultArtifactHandler(extension));
    artifact.setFile(file);
    artifact.setResolved(true);
    project.addAttachedArtifact(artifact);
  }
}
