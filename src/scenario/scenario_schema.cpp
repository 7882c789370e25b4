#include "language/schema/schema_parts.hpp"
#include "scenario/scenario.hpp"

namespace graft::scenario {

detail::Json make_scenario_schema() {
    using namespace detail::schema;
    using detail::Json;

    const Json status = choice({"success", "failure", "running"});
    const Json script = with(list_of(status), {{"type", Json::array({"string", "array"})},
                                               {"minItems", 1},
                                               {"if", of_type("string")},
                                               {"then", status}});
    const Json shared{
        {"comment", of_type("string", "Ignored.")},
        {"dt", seconds("The seconds that each tick adds, from here on; 0.1 by default.")},
        {"conditions", map_of(of_type("boolean"), "What each scripted condition returns.")},
        {"actions",
         map_of(script, "Each scripted action's status on each tick since it started; the last repeats.")},
        {"services", map_of(of_type("object"), "The keys that each scripted service writes.")},
        {"outputs", map_of(of_type("object"),
                           "What each scripted leaf writes to its output params, once its script has reached "
                           "a last result that is no failure.")},
        {"decorators",
         map_of(of_type("boolean"), "Whether each scripted decorator lets its child run, or fails.")},
        {"composites", map_of(with(of_type("integer"), {{"minimum", 1}, {"maximum", 200'000}}),
                              "Which child each scripted composite runs, counting from 1.")}};
    const Json file_contents = of_type(Json::array({"object", "string"}));

    const Json event =
        record({{"event", name()}, {"data", of_type("object", "Its fields, as the tree declares them.")}},
               {"event"});
    const Json name_or_event{{"type", Json::array({"string", "object"})},
                             {"minLength", 1},
                             {"if", of_type("object")},
                             {"then", ref("event")}};
    const Json of_agent{
        {"trace", list_of(of_type("string"), "One line for each tick of the step.")},
        {"status", described(status, "The root's status after the last tick.")},
        {"running", list_of(of_type("string"), "The scripted actions then running, in tree order.")},
        {"states", list_of(of_type("string"), "The state of each running machine, outer ones first.")},
        {"values", of_type("object", "What keys and globals then hold.")},
        {"params",
         map_of(of_type("object"), "The params that each scripted type got at its last call in the step.")}};
    const Json expect = record(with(
        of_agent,
        {{"reload",
          described(choice({"applied", "refused", "unchanged"}), "What became of the step's \"reload\".")},
         {"agents", map_of(ref("expect_of_agent"), "What is expected of the agents of these names.")}}));
    const Json expects_reload{
        {"required", Json::array({"expect"})},
        {"properties", {{"expect", {{"type", "object"}, {"required", Json::array({"reload"})}}}}}};
    const Json step_fields = record(with(
        shared, {{"reload", map_of(file_contents, "Changes these files, and reloads.")},
                 {"reset", of_type("boolean", "Resets the agent.")},
                 {"restore", of_type("boolean", "Saves the world, and loads the save into a new one.")},
                 {"forget", list_of(with(of_type("integer"), {{"minimum", 1}}),
                                    "Entities that have died, so that keys which hold one become none.")},
                 {"time_scale", with(of_type("number", "How fast the agent's clock runs, from here on."),
                                     {{"minimum", 0}, {"maximum", 1000}})},
                 {"set", of_type("object", "Values for keys of the top file, shared keys and globals.")},
                 {"send", list_of(name_or_event, "Events for the agent.")},
                 {"agent", name("The one agent that this step is about; all of them by default.")},
                 {"ticks", with(of_type("integer", "How many ticks to run; 1 by default."),
                                {{"minimum", 1}, {"maximum", 10'000'000}})},
                 {"expect", ref("expect")}}));
    const Json step =
        with(step_fields, {{"if", expects_reload}, {"then", {{"required", Json::array({"reload"})}}}});
    const Json file = record(
        with(shared, {{"$schema", of_type("string")},
                      {"format", format_number()},
                      {"tree", name("The tree to run, relative to this file.")},
                      {"files", map_of(file_contents, "Contents to use in place of the disk's.")},
                      {"seed", of_type("integer", "The first agent's seed; 0 by default.")},
                      {"agents", with(list_of(name(), "The names of several agents, which are one group."),
                                      {{"minItems", 1}})},
                      {"trees", map_of(name(), "The agents of these names run these trees instead.")},
                      {"steps", list_of(ref("step"))}}),
        {"tree", "steps"});
    return with(file, with(heading("Graft scenario"), {{"definitions",
                                                        {{"step", step},
                                                         {"event", event},
                                                         {"expect", expect},
                                                         {"expect_of_agent", record(of_agent)}}}}));
}

}  // namespace graft::scenario
