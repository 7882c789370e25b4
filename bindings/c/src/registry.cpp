#include <cmath>
#include <memory>
#include <thread>
#include <tuple>

#include "arguments.hpp"
#include "base/text.hpp"
#include "handle_table.hpp"
#include "hooks.hpp"
#include "types.hpp"
#include "values.hpp"

namespace graft::c {
namespace {

constexpr std::string_view any_type = "any";

constinit HandleTable<graft_registry, Types, HandleKind::Registry> registries;

/// No callback runs under it, so it can wait for another thread.
class RegistryLock {
public:
    explicit RegistryLock(graft_registry* handle) : handle_(handle), types_(registries.try_lock(handle)) {
        while (types_ == nullptr) {
            std::this_thread::yield();
            types_ = registries.try_lock(handle);
        }
    }
    RegistryLock(const RegistryLock&) = delete;
    RegistryLock& operator=(const RegistryLock&) = delete;
    ~RegistryLock() {
        if (!registries.unlock(handle_)) {
            registries.erase(handle_);
            delete types_;
        }
    }

    [[nodiscard]] Types& types() const { return *types_; }

private:
    graft_registry* handle_;
    Types* types_;
};

/// The converter keeps the default value.
ParamDefinition define_param(const graft_param& param, Converter& converter) {
    ParamDefinition definition{
        .name = std::string{text(param.name, "a param's name")},
        .type = std::string{text(param.type, "a param's type")},
        .form = choice(param.form, ParamForm::Output, "a param's form"),
        .optional = param.is_optional,
        .min = param.has_min ? std::optional{param.min} : std::nullopt,
        .max = param.has_max ? std::optional{param.max} : std::nullopt,
        .description = std::string{optional_text(param.description, "a param's description")}};
    require((!param.has_min || std::isfinite(param.min)) && (!param.has_max || std::isfinite(param.max)),
            "a param's range", "is not finite");
    if (param.type == any_type) {
        require(definition.form != ParamForm::Literal, "a param of any type", "cannot be literal only");
        definition.form = definition.form == ParamForm::Output ? ParamForm::AnyOutput : ParamForm::AnyValue;
    }
    if (param.default_value.kind != GRAFT_NOTHING) {
        std::ignore = converter.make(param.type);
        definition.default_value = converter.to_stored(param.default_value, param.type);
    }
    return definition;
}

/// A mistake would keep every tree from loading, so each type is first tried in a registry that has no other
/// nodes.
void try_alone(NodeDefinition definition, const Types& types) {
    Registry<> trial;
    for (const auto& [name, layout] : types.layouts) {
        trial.add_value_type(name, layout->object_type());
    }
    definition.release = nullptr;
    trial.add(definition);
    if (const Diagnostics mistakes = trial.diagnostics(); !mistakes.empty()) {
        throw Refusal{GRAFT_BAD_VALUE, mistakes[0].message()};
    }
}

void add_node(Types& types, const graft_node_type& type) {
    NodeDefinition definition{
        .name = std::string{text(type.name, "the type's name")},
        .kind = choice(type.kind, NodeKind::Composite, "the type's kind"),
        .description = std::string{optional_text(type.description, "the type's description")},
        .accepts_any_params = type.accepts_any_params,
        .is_instant = type.is_instant && type.kind == GRAFT_ACTION,
        .can_sleep = type.can_sleep};
    const std::string subject = detail::in_quotes(definition.name);
    auto& names = type.kind == GRAFT_SERVICE ? types.service_names : types.node_names;
    require(!names.contains(definition.name), subject, "is registered twice");
    require(type.param_count <= 1000, subject, "has more than 1,000 params");
    Converter defaults{types, "the default"};
    for (std::size_t index = 0; index < type.param_count; ++index) {
        definition.params.push_back(define_param(param_at(type, index), defaults));
    }
    if (type.traits != nullptr) {
        const std::string fault = definition.traits.read_json(text(type.traits, "the traits"));
        require(fault.empty(), "the traits of " + subject + " are wrong:", fault);
    }
    add_hooks(definition, type);
    std::unique_ptr<void, void (*)(void*)> hooks{definition.user, definition.release};
    try_alone(definition, types);
    names.insert(definition.name);
    adopt_user(definition);
    std::ignore = hooks.release();
    types.registry.add(definition);
}

void add_value_type(Types& types, std::string_view name, const graft_layout& given) {
    const auto layout = std::make_shared<const Layout>(given);
    require(!layout->is_transient(), "a value type", "cannot be transient");
    require(!name.empty() && !name.ends_with("[]") && name != "JSON" && name != any_type,
            detail::in_quotes(name), "cannot name a value type");
    require(!types.layouts.contains(name), detail::in_quotes(name), "is registered twice");
    require(!types.registry.make_value(name), detail::in_quotes(name), "is a built-in type");
    types.layouts.emplace(name, layout);
    types.registry.add_value_type(name, layout->object_type());
}

}  // namespace

Types types_of(graft_registry* handle) {
    return RegistryLock{handle}.types();
}

}  // namespace graft::c

using namespace graft::c;

graft_error graft_registry_create(graft_registry** registry) {
    return guarded([&] {
        graft_registry*& result = out(registry);
        auto types = std::make_unique<Types>();
        result = registries.reserve();
        registries.fill(result, types.release());
        registries.unlock(result);
    });
}

graft_error graft_registry_destroy(graft_registry* registry) {
    return guarded([&] {
        const RegistryLock lock{registry};
        registries.doom(registry);
    });
}

graft_error graft_registry_add_value_type(graft_registry* registry, const char* name,
                                          const graft_layout* layout) {
    return guarded([&] {
        add_value_type(RegistryLock{registry}.types(), text(name, "the type's name"),
                       required(layout, "the layout"));
    });
}

graft_error graft_registry_add_node(graft_registry* registry, const graft_node_type* type) {
    return guarded(
        [&] { add_node(RegistryLock{registry}.types(), sized(&required(type, "the type"), "the type")); });
}
