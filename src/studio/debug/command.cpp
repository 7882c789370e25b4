#include "studio/debug/command.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <exception>
#include <iterator>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "studio/http/json_text.hpp"

namespace graft::debug {

namespace {

constexpr std::array<std::string_view, 4> trigger_names{"start", "success", "failure", "halt"};

/// Each call throws if the field is missing, or is not what it should be.
class CommandFields {
public:
    explicit CommandFields(std::string_view text) : json_(http::read_json(text)) {}

    [[nodiscard]] std::string text(const char* name) const { return json_.at(name).get<std::string>(); }

    /// The field may be left out.
    [[nodiscard]] std::map<std::string, std::string> texts(const char* name) const {
        return json_.value(name, std::map<std::string, std::string>{});
    }

    [[nodiscard]] std::uint32_t number(const char* name) const {
        const nlohmann::json& value = json_.at(name);
        require(value.is_number_unsigned() && value.get<std::uint64_t>() <= UINT32_MAX);
        return value.get<std::uint32_t>();
    }

    /// As id_text() writes it.
    [[nodiscard]] AgentId agent() const {
        const std::string digits = text("agent");
        std::uint64_t bits = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits);
        require(error == std::errc{} && end == digits.data() + digits.size());
        return AgentId::from_bits(bits);
    }

    [[nodiscard]] std::set<Trigger> triggers() const {
        std::set<Trigger> found;
        for (const std::string& name : json_.at("on").get<std::vector<std::string>>()) {
            const auto index = std::ranges::find(trigger_names, name) - trigger_names.begin();
            require(index < std::ssize(trigger_names));
            found.insert(static_cast<Trigger>(index));
        }
        return found;
    }

private:
    static void require(bool is_valid) {
        if (!is_valid) {
            throw std::invalid_argument{"a field of the command"};
        }
    }

    nlohmann::json json_;
};

std::optional<Command> read_command(const CommandFields& fields) {
    using namespace commands;
    const std::string verb = fields.text("do");
    if (verb == "show") {
        return Show{fields.number("page"), fields.agent()};
    }
    if (verb == "pause") {
        return Pause{};
    }
    if (verb == "resume") {
        return Resume{};
    }
    if (verb == "step") {
        return StepOnce{};
    }
    if (verb == "set") {
        return SetKey{fields.agent(), fields.number("tree"), fields.number("scope"), fields.text("key"),
                      fields.text("value")};
    }
    if (verb == "send") {
        return SendEvent{fields.agent(), fields.text("event"), fields.texts("data")};
    }
    if (verb == "break") {
        return SetBreakpoint{fields.agent(), fields.number("tree"), fields.number("node"), fields.triggers()};
    }
    if (verb == "choose") {
        return Choose{fields.number("switch"), fields.number("choice")};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Command> parse_command(std::string_view text) {
    try {
        return read_command(CommandFields{text});
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

std::string_view name_of(Trigger trigger) {
    return trigger_names.at(static_cast<std::size_t>(trigger));
}

}  // namespace graft::debug
