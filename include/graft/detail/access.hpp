#pragma once

#include <cstdint>
#include <utility>

#include <graft/children.hpp>
#include <graft/context.hpp>

namespace graft::detail {

/// The library's way to the private parts of its public types.
struct Access {
    template <class T, class... Arguments>
    static T make(Arguments&&... arguments) {
        return T(std::forward<Arguments>(arguments)...);
    }

    static Context context(const Op& op, Frame& frame, bool starting) noexcept {
        return {op, frame, starting};
    }
    static const Op& op(const Context& context) noexcept { return context.op_; }
    static Frame& frame(const Context& context) noexcept { return context.frame_; }

    static Children children(const Op& op, Frame& frame) noexcept { return {op, frame}; }
    static Child child(const Branch* branch, Frame& frame) noexcept { return {branch, frame}; }

    static Blackboard blackboard(Host& host, Frame* frame, AgentId agent, std::uint32_t scope,
                                 GroupId group = GroupId::None) noexcept {
        Blackboard view;
        view.host_ = &host;
        view.frame_ = frame;
        view.agent_ = agent;
        view.scope_ = scope;
        view.group_ = group;
        return view;
    }

    template <class View>
    static const auto& definition(const View& node) noexcept {
        return node.definition_;
    }
    template <class View>
    static const void* object(const View& node) noexcept {
        return node.object_;
    }

    static Time wake_time(const Outcome& outcome) noexcept { return outcome.wake_time_; }
    static std::uint32_t number(TreeId tree) noexcept { return tree.number_; }
    static std::uint64_t& hash(Event& event) noexcept { return event.hash_; }

    static std::uint64_t hash(const Event& event) noexcept { return event.hash_; }
    static std::uint32_t& place(Event& event) noexcept { return event.place_; }

    template <class Owner>
    static auto& core(Owner& owner) noexcept {
        return *owner.core_;
    }

    template <class Member>
    static void declare(Member& member) noexcept {
        member.declare();
    }
    /// Points a Param or an Output at what the tree file gave it.
    template <class Member, class Source>
    static void connect(Member& member, const Source& source) {
        member.connect(source);
    }
};

}  // namespace graft::detail
