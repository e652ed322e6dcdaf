# What the Maven and Gradle adapters know of plugins. In a name, `*` stands for any text.
#
# judges:  steps that only pass judgement on the code. They run in the control's build,
#          as the repo's own command has them, and never with a mutant or with the tests.
# never:   steps that publish, or that report on the tests. They do not run at all.
# missing: exceptions that mean that a dependency or a toolchain cannot be had.
# options: words added to the repo's command.

# For the build tool's own JVM, which lives for seconds. The tests' JVM is left as it is.
jvm_options: ["-XX:TieredStopAtLevel=1"]

# Text to take out of the compiler's options for a mutant, as a Java regular expression.
strict_options: >-
  (?s)-Werror(:\S+)?|-Xplugin:(ErrorProne|Nopen).*|-Xep\S*|-with-errorprone|org\.checkerframework\.[\w.]+Checker$

# A step is named PREFIX:GOAL.
maven:
  judges: [
    "checkstyle:*", "pmd:*", "spotbugs:*", "findbugs:*", "enforcer:*", "forbiddenapis:*", "animal-sniffer:*", "modernizer:*",
    "spotless:*", "fmt:*", "formatter:*", "impsort:*", "prettier:*", "spring-javaformat:*", "git-code-format:*", "googleformatter:*",
    "editorconfig:*", "sortpom:*", "tidy:*", "rewrite:*", "qulice:*", "arch-unit:*", "macker:*", "ktlint:*", "detekt:*",
    "apache-rat:*", "license:check*", "license:format", "license:update-file-header",
    "japicmp:*", "revapi:*", "clirr:*", "duplicate-finder:*", "dependency:analyze*", "jdeps:*", "jdeprscan:*", "javadoc:*", "source:*",
  ]
  never: [
    "install:install", "deploy:*", "invoker:install", "gpg:*", "nexus-staging:*", "central-publishing:*", "jib:*", "docker:push",
    "jacoco:check", "jacoco:report*", "jacoco:merge", "cobertura:*", "pitest:*", "coveralls:*", "sonar:*", "surefire-report:*",
    "dependency-check:*", "ossindex:*", "git-build-hook:*", "githook:*",
  ]
  missing:
    - org.eclipse.aether.RepositoryException
    - org.apache.maven.artifact.resolver.AbstractArtifactResolutionException
    - org.apache.maven.model.resolution.UnresolvableModelException
    - org.apache.maven.plugin.PluginIncompatibleException
    - org.apache.maven.plugin.prefix.NoPluginFoundForPrefixException
    - org.apache.maven.plugin.version.PluginVersionResolutionException
    - java.lang.UnsupportedClassVersionError
  options:
    - --batch-mode
    - --quiet
    - -Dmaven.build.cache.enabled=false
    - -Ddevelocity.cache.local.enabled=false
    - -Ddevelocity.cache.remote.enabled=false
    - -Dgradle.cache.local.enabled=false
    - -Dgradle.cache.remote.enabled=false
    - -Dscan=false

# A step is named by its task, or by a class of that task.
gradle:
  judges: [
    "org.gradle.api.plugins.quality.*", "com.github.spotbugs.*", "com.diffplug.gradle.spotless.*", "de.thetaphi.forbiddenapis.*",
    "org.gradle.api.tasks.javadoc.*", "me.champeau.gradle.japicmp.*", "com.autonomousapps.*", "io.spring.javaformat.*",
    "checkstyle*", "pmd*", "cpd*", "spotbugs*", "spotless*", "animalsniffer*", "modernizer*", "revapi*", "rat", "rewrite*",
    "ktlint*", "detekt*", "lint", "lint*Debug", "lint*Release", "*GoogleJavaFormat", "apiCheck",
    "license", "licenseMain", "licenseTest", "licenseFormat*", "checkLicense*",
  ]
  never: [
    "org.gradle.api.publish.maven.tasks.AbstractPublishToMaven", "org.gradle.api.publish.ivy.tasks.PublishToIvyRepository",
    "org.gradle.plugins.signing.*", "org.gradle.testing.jacoco.tasks.*", "org.gradle.api.tasks.testing.TestReport",
    "clean", "kover*Verify*", "kover*Report*", "pitest*", "coveralls*", "sonar*", "dependencyCheck*", "jib*", "installGitHook*",
  ]
  missing:
    - org.gradle.api.artifacts.ResolveException
    - org.gradle.api.plugins.UnknownPluginException
    - org.gradle.jvm.toolchain.internal.NoToolchainAvailableException
    - org.gradle.jvm.toolchain.internal.install.exceptions.ToolchainProvisioningException
    - java.lang.UnsupportedClassVersionError
  options:
    - --quiet
    - --no-daemon
    - --no-build-cache
    - --no-configuration-cache
    - --no-scan
    - -Dorg.gradle.unsafe.isolated-projects=false
    - -Dorg.gradle.warning.mode=none
    - -Dorg.gradle.problems.report=false
