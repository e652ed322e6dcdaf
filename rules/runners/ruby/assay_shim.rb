# frozen_string_literal: true

# Tells Assay what RSpec, Minitest and test-unit do, and runs the tests that it chooses.
# It is loaded before Bundler, so it requires nothing: that would fix a gem's version.
module AssayShim
  FOLDER = ENV.fetch("ASSAY_SHIM", "")
  ROOT = "#{ENV.fetch("ASSAY_ROOT", "")}/"
  # While this file exists, any new process is one that a test has started.
  BUSY = File.join(FOLDER, "busy")
  PID = Process.pid
  # Tests stub these.
  WRITE = File.method(:write)
  NAME = Module.instance_method(:name)

  class << self
    # @return [Boolean] whether a failure has ended the run
    attr_reader :halted

    # @param kind [String]
    # @param fields [Hash{Symbol => String, Integer}]
    def tell(kind, **fields)
      pairs = { event: kind, **fields }.map { |key, value| "\"#{key}\":#{value.is_a?(Integer) ? value : quote(value)}" }
      WRITE.call(File.join(FOLDER, "events"), "{#{pairs.join(",")}}\n", mode: "ab") if Process.pid == PID
    end

    def quote(text)
      "\"#{clean(text).gsub(/["\\\x00-\x1f]/) { |char| format("\\u%04x", char.ord) }}\""
    end

    def clean(text)
      text.to_s.dup.force_encoding("UTF-8").scrub
    end

    # @return [Hash{Symbol => String}] a test's unit and name, the same in every copy and every run
    def identify(file, name)
      path = clean(File.expand_path(file.to_s, @start))
      { unit: path.start_with?(ROOT) ? path.delete_prefix(ROOT) : "",
        name: clean(name).gsub(ROOT, "").gsub(/0x\h{8,}/, "0x").split.join(" ") }
    end

    # A class without a constant, as a spec makes, is placed by its method.
    def identify_method(owner, method, label)
      file = (Object.const_source_location(NAME.bind(owner).call.to_s) rescue nil)&.first
      identify(file || owner.instance_method(method).source_location&.first, "#{owner.name}##{label}")
    end

    def wanted?(test)
      line = "#{test[:unit]}\t#{test[:name]}"
      !@choice.key?("skip\t#{line}") && (@all || @choice.key?("only\t#{line}"))
    end

    # @param status [String] passed, failed or skipped
    def result(test, status, output, line = 0)
      @watch.disable
      tell("result", **test, status: status, output: clean(output)[0, 8000], line: line)
      @halted = true if status == "failed" && @choice.key?("stop-early")
    end

    # Yields true, unless a framework is being run inside one of its own tests.
    def outermost(level)
      nested = Thread.current.thread_variable_get(level)
      Thread.current.thread_variable_set(level, true)
      yield !nested
    ensure
      Thread.current.thread_variable_set(level, nested)
    end

    def suite
      outermost(:assay_suite) do |own|
        next yield unless own

        WRITE.call(BUSY, "")
        tell("start")
        yield.tap do
          File.delete(BUSY)
          tell("end")
        end
      end
    end

    def install
      @start = Dir.pwd
      @choice = File.readlines(File.join(FOLDER, "choice"), chomp: true, encoding: "UTF-8").to_h { |line| [line, true] }
      @all = @choice.keys.none? { |line| line.start_with?("only\t") }
      @watch = TracePoint.new(:class) { |point| hook(point.self) }
      @watch.enable
      at_exit { leave($!) }
    end

    def hook(opened)
      case NAME.bind(opened).call
      when "Minitest" then opened.singleton_class.prepend(MinitestSuite)
      when "Minitest::Test"
        opened.prepend(MinitestTest)
        opened.singleton_class.prepend(MinitestClass)
      when "Test::Unit::UI::TestRunnerMediator" then opened.prepend(TestUnitMediator)
      when "RSpec::Core::Runner" then opened.prepend(RSpecRunner)
      when "RSpec::Core::Reporter" then opened.prepend(RSpecReporter)
      when "RSpec::Core::FilterManager" then opened.prepend(RSpecFilter)
      when "SimpleCov" then opened.singleton_class.prepend(NoThreshold)
      end
    end

    # An error that nothing rescued kept the tests from loading. Rake turns its tasks' errors into an exit.
    def leave(error)
      WRITE.call(ENV["ASSAY_LOADED"], "#{$LOADED_FEATURES.join("\n")}\n", mode: "a") if ENV["ASSAY_LOADED"]
      return if error.nil? || error.is_a?(SystemExit) || error.is_a?(SignalException) || File.exist?(BUSY)

      result({}, "failed", ["#{error.class}: #{error.message}", *error.backtrace].join("\n"))
    end
  end

  module MinitestSuite
    def run(*)
      AssayShim.suite { super }
    end
  end

  module MinitestClass
    def runnable_methods
      return super if Thread.current.thread_variable_get(:assay_test)

      AssayShim.halted ? [] : super.select { |method| AssayShim.wanted?(assay_test(method)) }
    end

    # A spec's tests are numbered, and a new one would rename those after it.
    def assay_test(method)
      AssayShim.identify_method(self, method, method.to_s.sub(/\Atest_\d{4}_/, ""))
    end
  end

  module MinitestTest
    def run
      AssayShim.outermost(:assay_test) do |own|
        next super unless own

        test = self.class.assay_test(name)
        AssayShim.tell("start", **test)
        super.tap do
          faults = failures.grep_v(Minitest::Skip)
          status = failures.empty? ? "passed" : "skipped"
          AssayShim.result(test, faults.empty? ? status : "failed", faults.map { |fault| "#{fault.message}\n#{fault.location}" }.join("\n"))
        end
      end
    end
  end

  module TestUnitMediator
    def run(*)
      AssayShim.outermost(:assay_mediator) do |own|
        next super unless own

        assay_prune(@suite)
        assay_listen
        AssayShim.suite { super }
      end
    end

    private

    def assay_test(test)
      AssayShim.identify_method(test.class, test.method_name, test.local_name)
    end

    # An emptied class goes too, so that its startup does not run.
    def assay_prune(suite)
      suite.tests.select! { |test| test.respond_to?(:tests) ? !assay_prune(test).empty? : AssayShim.wanted?(assay_test(test)) }
      suite.tests
    end

    def assay_listen
      outcome = faults = nil
      add_listener(self.class::STARTED) { |result| outcome = result }
      add_listener(Test::Unit::TestCase::STARTED_OBJECT) do |test|
        faults = []
        AssayShim.tell("start", **assay_test(test))
      end
      # Between tests, a fault is that of a class's startup or shutdown.
      add_listener(Test::Unit::TestResult::FAULT) { |fault| faults ? faults << fault : assay_result({}, [fault]) }
      add_listener(Test::Unit::TestCase::FINISHED_OBJECT) do |test|
        assay_result(assay_test(test), faults)
        faults = nil
        outcome.stop if AssayShim.halted && outcome.respond_to?(:stop)
      end
    end

    def assay_result(test, faults)
      failures = faults.grep(Test::Unit::Failure) + faults.grep(Test::Unit::Error)
      return AssayShim.result(test, "failed", failures.map(&:long_display).join("\n")) unless failures.empty?

      AssayShim.result(test, faults.all?(Test::Unit::Notification) ? "passed" : "skipped", "") unless test.empty?
    end
  end

  module RSpecRunner
    def run(*)
      AssayShim.suite { super }
    end
  end

  module RSpecFilter
    def prune(examples)
      super.select { |example| AssayShim.wanted?(RSpecReporter.test_of(example)) }
    end
  end

  module RSpecReporter
    # An example without a description gets one from its matcher as it runs, so the name is taken before.
    def self.test_of(example)
      example.metadata[:assay_test] ||= AssayShim.identify(example.metadata[:rerun_file_path], example.metadata[:full_description])
    end

    def example_started(example)
      AssayShim.tell("start", **RSpecReporter.test_of(example)) if assay_own?
      super
    end

    def example_finished(example)
      if assay_own?
        outcome = example.execution_result
        status = { passed: "passed", failed: "failed" }.fetch(outcome.status, "skipped")
        line = example.metadata[:file_path] == example.metadata[:rerun_file_path] ? example.metadata[:line_number] : 0
        AssayShim.result(RSpecReporter.test_of(example), status, outcome.exception&.message, line)
        RSpec.world.wants_to_quit = true if AssayShim.halted
      end
      super
    end

    def notify_non_example_exception(error, context)
      AssayShim.result({}, "failed", "#{context}\n#{error.class}: #{error.message}") if assay_own?
      super
    end

    private

    # The first to report is the suite's. Tests of RSpec's extensions make more.
    def assay_own?
      equal?(RSpecReporter.instance_variable_get(:@own) || RSpecReporter.instance_variable_set(:@own, self))
    end
  end

  # A coverage minimum would fail every run of a few tests.
  module NoThreshold
    def run_exit_tasks!; end
  end

  install unless FOLDER.empty? || File.exist?(BUSY)
end
