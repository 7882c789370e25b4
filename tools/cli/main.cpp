#include <algorithm>
#include <exception>
#include <filesystem>
#include <iostream>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <CLI/CLI.hpp>

#include <graft/version.hpp>

#include "commands.hpp"
#include "report.hpp"
#include "terminal.hpp"

#ifdef GRAFT_HAS_IMPORTER
#include "import/importer.hpp"
#endif

namespace {

using namespace graft::cli;

void add_report_flags(CLI::App& command, ReportOptions& options) {
    command.add_flag("--strict", options.strict, "Fail on warnings too");
    command.add_flag("--json", options.json, "Print the results as one line of JSON");
    command.add_flag("--watch", options.watch, "Run again whenever a file changes");
}

#ifdef GRAFT_HAS_DEBUGGER
const CLI::Option* add_port_option(CLI::App& command) {
    return command.add_option("--port", "On 127.0.0.1; with 0, graft chooses")
        ->type_name("N")
        ->check(CLI::Range(0, 65'535))
        ->default_str("0");
}

void add_edit_command(CLI::App& app, ExitStatus& status) {
    CLI::App* edit = app.add_subcommand("edit", "Edit and try trees, in a browser");
    const CLI::Option* path = edit->add_option("PATH", "A folder of trees, or one of them")->default_str(".");
    const CLI::Option* port = add_port_option(*edit);
    edit->callback(
        [&status, path, port] { status = edit_command(path->as<std::string>(), port->as<std::uint16_t>()); });
}

void add_debug_command(CLI::App& app, ExitStatus& status) {
    CLI::App* debug = app.add_subcommand("debug", "Run a scenario's tree under the debugger, in a browser");
    CLI::Option* scenario = debug->add_option("SCENARIO", "A scenario file");
    const CLI::Option* recording = debug->add_option("--recording", "Show a saved recording instead")
                                       ->type_name("FILE")
                                       ->excludes(scenario);
    const CLI::Option* port = add_port_option(*debug);
    debug->callback([&status, scenario, recording, port] {
        if (scenario->empty() && recording->empty()) {
            throw CLI::RequiredError{"SCENARIO or --recording"};
        }
        const auto number = port->as<std::uint16_t>();
        status = recording->empty() ? debug_scenario_command(scenario->as<std::string>(), number)
                                    : debug_recording_command(recording->as<std::string>(), number);
    });
}
#endif

#ifdef GRAFT_HAS_IMPORTER
void add_import_command(CLI::App& app, ExitStatus& status) {
    CLI::App* convert =
        app.add_subcommand("import", "Convert trees of Behavior3, BehaviorTree.CPP, LimboAI or Beehave");
    const CLI::Option* source = convert->add_option("PATH", "The other tool's files, and folders of them")
                                    ->expected(1, -1)
                                    ->allow_extra_args()
                                    ->required();
    const CLI::Option* conditions =
        convert->add_option("--condition", "Types of the game's that are conditions, with commas between")
            ->type_name("NAME")
            ->delimiter(',')
            ->take_all();
    const CLI::Option* folder =
        convert->add_option("-o,--output", "The folder for the trees and their graft.nodes.json")
            ->type_name("DIR")
            ->required()
            ->check(
                [](const std::string& name) -> std::string { return name.empty() ? "name a folder" : ""; });
    const CLI::Option* force = convert->add_flag("--force")->description("Replace files that exist");
    convert->callback([&status, source, folder, conditions, force] {
        status = import_command(
            {source->results(), folder->as<std::string>(), conditions->results(), force->as<bool>()});
    });
}
#endif

ExitStatus dispatch(std::vector<std::string> arguments) {
    CLI::App app{"Edits, checks, runs and tests Graft's behavior trees and state machines.", "graft"};
    app.set_version_flag("--version", "graft " + std::string{graft::version});
    app.footer("Exit status: 0 for success, 1 when the input is at fault, 2 for a wrong call.");
    app.allow_windows_style_options(false);  // On Windows too, a path may begin with a slash.
    app.require_subcommand(0, 1);

    ExitStatus status = WrongCall;
    std::string scenario;
    graft::scenario::SaveFiles saves;
    std::vector<std::string> paths;
    std::optional<std::string> nodes_file;
    std::string schema_kind = "tree";
    ReportOptions report;
    bool with_coverage = false;

    CLI::App* check = app.add_subcommand("check", "Validate tree files");
    check->add_option("PATH", paths, "Tree files, and folders of *.tree.json")->required();
    check->add_option("--nodes", nodes_file, "The game's types; by default the nearest graft.nodes.json")
        ->type_name("FILE");
    add_report_flags(*check, report);
    check->callback([&] { status = check_command(paths, nodes_file, report); });

    CLI::App* run = app.add_subcommand("run", "Print a scenario's trace, one line for each tick");
    run->add_option("SCENARIO", scenario, "A scenario file")->required();
    run->add_option("--load", saves.load, "Start from this save")->type_name("FILE");
    run->add_option("--save", saves.save, "Write a save after the last step")->type_name("FILE");
    run->callback([&] { status = run_command(scenario, saves); });

    CLI::App* test = app.add_subcommand("test", "Run scenarios against what they expect");
    test->add_option("PATH", paths, "Scenario files, and folders of *.scenario.json")->required();
    test->add_flag("--coverage", with_coverage, "List the nodes and transitions that no scenario reached");
    add_report_flags(*test, report);
    test->callback([&] { status = test_command(paths, report, with_coverage); });

#ifdef GRAFT_HAS_DEBUGGER
    add_edit_command(app, status);
    add_debug_command(app, status);
#endif

    CLI::App* schema = app.add_subcommand("schema", "Print a JSON Schema, for editors");
    schema->add_option("--for", schema_kind, "The kind of file; tree by default")
        ->check(CLI::IsMember({"tree", "scenario", "nodes"}));
    schema->add_option("--nodes", nodes_file, "The game's types, for the schema of trees")->type_name("FILE");
    schema->callback([&] { status = schema_command(schema_kind, nodes_file); });

    std::string tree;
    std::string graph_format = "dot";
    CLI::App* graph = app.add_subcommand("graph", "Draw a tree or a state machine");
    graph->add_option("FILE", tree, "A tree file")->required();
    graph->add_option("--format", graph_format, "Graphviz's language, which is the default, or Mermaid's")
        ->check(CLI::IsMember({"dot", "mermaid"}));
    graph->add_option("--nodes", nodes_file, "The game's types; by default the nearest graft.nodes.json")
        ->type_name("FILE");
    graph->callback([&] { status = graph_command(tree, graph_format, nodes_file); });

    CLI::App* nodes = app.add_subcommand("nodes", "Print the node reference, as Markdown");
    nodes->add_option("--nodes", nodes_file, "The game's types, to list them too")->type_name("FILE");
    nodes->callback([&] { status = nodes_command(nodes_file); });

#ifdef GRAFT_HAS_IMPORTER
    add_import_command(app, status);
#endif

    try {
        std::ranges::reverse(arguments);  // As CLI11 takes them.
        app.parse(arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Fine : WrongCall;
    }
    if (app.get_subcommands().empty()) {
        std::cerr << app.help();
    }
    return status;
}

/// Windows gives arguments as UTF-16; a path turns either kind into UTF-8.
template <class Character>
ExitStatus run_program(std::span<Character*> words) {
    try {
        prepare_terminal();
        std::vector<std::string> arguments;
        for (const Character* word : words.subspan(1)) {
            const std::u8string text = std::filesystem::path{word}.u8string();
            arguments.emplace_back(text.begin(), text.end());
        }
        const ExitStatus status = dispatch(std::move(arguments));
        if (!std::cout.flush()) {
            throw std::runtime_error{"cannot write to standard output"};
        }
        return status;
    } catch (const std::exception& error) {
        std::cerr << "graft: error: " << error.what() << '\n';
        return BadInput;
    }
}

}  // namespace

#ifdef _WIN32
int wmain(int argc, wchar_t** argv) {
#else
int main(int argc, char** argv) {
#endif
    return run_program(std::span{argv, static_cast<std::size_t>(argc)});
}
