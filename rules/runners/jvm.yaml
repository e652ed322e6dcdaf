# What the Maven and Gradle adapters know of plugins. In a name, `*` stands for any text.
#
# judges:  steps that only pass judgement on the code. They run in the control's build,
#          as the repo's own command has them, and never with a mutant or with the tests.
# never:   steps that publish, or that report on the tests. They do not run at all.
# missing: exceptions that mean that a dependency or a toolchain cannot be had.
# options: words added to the repo's command.
# instead: phases that take the place of others in it, except after an option in `valued`.
#
# opaque:     steps that may run or rewrite the project's classes. Code that they can reach gets no fast path.
# bystanders: steps that run beside the tests and do nothing for them. Any other there rules out the fast path.
# foreign:    compilers of other languages, whose classes may hold a copy of a Java constant or signature.

# For the build tool's own JVM, which lives for seconds. The tests' JVM is left as it is.
jvm_options: ["-XX:TieredStopAtLevel=1"]

# Text to take out of the compiler's options for a mutant, as a Java regular expression.
strict_options: >-
  (?s)-Werror(:\S+)?|-Xfatal-warnings|-Xplugin:(ErrorProne|Nopen).*|-Xep\S*|-with-errorprone|org\.checkerframework\.[\w.]+Checker$

fast:
  # For a warm worker, before the options of the build tool's test JVM. Switches make methods long,
  # and a mocking library that may not attach to its own JVM starts a process for that.
  worker_options: ["-XX:TieredStopAtLevel=1", "-XX:-DontCompileHugeMethods", "-XX:-UsePerfData", "-Djdk.attach.allowAttachSelf=true"]
  # Options of that JVM that only measure it, or that serve the build tool.
  idle_options: ["-javaagent:*jacoco*", "-javaagent:*kover*", "-Djava.security.manager=*org.gradle.*"]
  # The worker's garbage collector, unless that JVM names one.
  collector: "-XX:+UseSerialGC"
  collectors: ["-XX:+Use*GC"]
  # What these variables hold is among that JVM's options already.
  option_variables: [JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS, _JAVA_OPTIONS]
  # Options of javac whose value says where files lie. A mutant's file is compiled by itself, outside any module.
  placing_options: [-d, -classpath, -processorpath, -sourcepath, -s, -h, --module-path, --module-version, --patch-module, --add-reads]
  # With these, a class loader of Assay's could not stand in for the JVM's own.
  refused_options: ["--module-path*", "--patch-module*", "-Djava.system.class.loader=*", "-Djava.security.manager", "-Xbootclasspath*"]
  # Annotations on a test class, or on its static members, that give its tests nothing to share.
  harmless: [
    "java.lang.*", "kotlin.Metadata", "org.junit.Ignore", "org.junit.FixMethodOrder", "org.junit.experimental.categories.Category",
    "org.junit.jupiter.api.Nested", "org.junit.jupiter.api.DisplayName*", "org.junit.jupiter.api.Tag*", "org.junit.jupiter.api.Disabled",
    "org.junit.jupiter.api.Timeout", "org.junit.jupiter.api.TestMethodOrder", "org.junit.jupiter.api.condition.*",
  ]
  # A module that builds one of these files runs inside the builds of others.
  run_by_builds: ["*/META-INF/services/javax.annotation.processing.Processor", "*/META-INF/services/com.sun.source.util.Plugin", "*/META-INF/maven/plugin.xml"]
  # Woven mutants that are also compiled as real edits, since the original beside them could hide an error.
  # `before` and `after` are regular expressions for the rest of the file on each side.
  witnessed:
    - {operator: wrong-error, after: '\bcatch\b'} # it may have been all that throws what is caught
    - {operator: constant, before: '\bwhile\s*\(\s*$'} # what follows the loop may be out of reach

# A step is named PREFIX:GOAL.
maven:
  instead: {install: verify, deploy: verify}
  valued: [-pl, --projects, -rf, --resume-from, -P, --activate-profiles, -f, --file, -D, --define]
  opaque: ["exec:*", "antrun:*", "shade:*", "proguard:*", "aspectj:*", "byte-buddy:*", "*:enhance", "*:instrument", "quarkus:*", "spring-boot:process*"]
  bystanders: ["jacoco:*", "dependency:properties", "resources:*"]
  foreign: ["kotlin:*", "gplus:*", "gmavenplus:*", "groovy:*", "scala:*"]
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
    - -Dkotlin.compiler.daemon=false
    - -Dkotlin.compiler.incremental=false

# A step is named by its task, or by a class of that task.
gradle:
  opaque: ["org.gradle.api.tasks.JavaExec", "org.gradle.api.tasks.Exec", "*ShadowJar", "proguard.*", "*ByteBuddyTask", "io.quarkus.*", "com.android.*"]
  foreign: ["*KotlinCompile", "*GroovyCompile", "*ScalaCompile"]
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
    # The Kotlin daemon would be confined to the copy that started it.
    - -Pkotlin.compiler.execution.strategy=in-process
    - -Dorg.gradle.unsafe.isolated-projects=false
    - -Dorg.gradle.warning.mode=none
    - -Dorg.gradle.problems.report=false
