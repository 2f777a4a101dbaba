// The views that have a filter in them. Algorithms take them apart (fusion.h), and only a loop on
// the host uses their iterators.
#pragma once

#include "views.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::ranges {

// The rules of a filter's composed functions. Each takes an element of the range under the filter,
// and its parts begin with the filter's `keep` and `project`.

/// `next(project(x))`, from the parts `project` and `next`.
template <class Result>
struct in_turn {
  template <class...>
  using result = Result;

  IMPEL_ANY_SIDE
  template <class Parts, class Element>
  static IMPEL_HOST_DEVICE IMPEL_INLINE Result apply(Parts& parts, Element&& x) {
    auto&& projected = detail::part_at<0, true>(parts)(x);
    return detail::part_at<1>(parts)(projected);
  }
};

/// Whether `x` is kept, and a third part answers `Wanted` for its projection.
template <bool Wanted>
struct kept_and {
  template <class...>
  using result = bool;

  IMPEL_ANY_SIDE
  template <class Parts, class Element>
  static IMPEL_HOST_DEVICE IMPEL_INLINE bool apply(Parts& parts, Element&& x) {
    if (!detail::part_at<0>(parts)(x)) return false;
    auto&& projected = detail::part_at<1, true>(parts)(x);
    return static_cast<bool>(detail::part_at<2>(parts)(projected)) == Wanted;
  }
};

/// Steps over the `Values` whose `Flags` are false.
template <class Values, class Flags>
class filter_iterator : public iterator_adaptor<filter_iterator<Values, Flags>, Values, use_default,
                                                use_default, forward_traversal_tag> {
 public:
  filter_iterator() = default;

  filter_iterator(const Values& values, const Flags& flag, const Flags& last)
      : filter_iterator::iterator_adaptor_(values), flag_(flag), last_(last) {
    skip();
  }

 private:
  void skip() {
    for (; flag_.held != last_.held && !*flag_.held; ++flag_.held) ++this->base_reference();
  }

  void increment() {
    ++this->base_reference();
    ++flag_.held;
    skip();
  }

  box<Flags> flag_;
  box<Flags> last_;

  friend class impel::iterator_core_access;
};

template <class Project, class Iterator>
struct projected : type_box<iterator_through<Project, Iterator>> {};
template <class Iterator>
struct projected<identity<>, Iterator> : type_box<Iterator> {};

template <class Source, class Step>
class after_filter;

template <class Predicate>
struct filter_step;

/// `project(x)` for each `x` of `Base` that satisfies `keep`. `project` sees no other element.
template <class Base, class Keep, class Project = identity<>>
class filter_view : public view_base<filter_view<Base, Keep, Project>> {
  template <class OtherKeep, class OtherProject>
  using with = filter_view<Base, OtherKeep, OtherProject>;

  using value_iterator = typename projected<Project, typename Base::iterator>::type;

 public:
  using iterator = filter_iterator<value_iterator, iterator_through<Keep, typename Base::iterator>>;
  using value_type = value_t<iterator>;

  static constexpr bool projects = !std::is_same_v<Project, identity<>>;

  filter_view(const Base& base, const Keep& keep, const Project& project = {})
      : base_(base), keep_(keep), project_(project) {}

  const Base& base() const { return base_; }
  const Keep& keep() const { return keep_.held; }
  const Project& project() const { return project_.held; }

  /// For each element of the base, whether it is kept.
  auto flags() const { return ranges::through(base_, keep()); }

  /// For each element of the base, its projection. Read only those that are kept.
  auto values() const {
    if constexpr (projects) {
      return ranges::through(base_, project());
    } else {
      return base_;
    }
  }

  /// Whether an element of the base is kept, and `pred` answers `Wanted` for its projection.
  template <bool Wanted, class Predicate>
  auto keep_where(const Predicate& pred) const {
    return detail::compose(kept_and<Wanted>{}, keep(), project(), pred);
  }

  iterator begin() const { return {values().begin(), flags().begin(), flags().end()}; }
  iterator end() const { return {values().end(), flags().end(), flags().end()}; }

  template <class Function>
  auto then(const transform_step<Function>& next) const {
    const auto function = next.template function_on<value_iterator>();
    if constexpr (is_refused<decltype(function)>) {
      return function;
    } else {
      using result = typename referred_value<result_in<plain_t<decltype(function)>>>::type;
      const auto both = detail::compose(in_turn<result>{}, project(), function);
      return with<Keep, plain_t<decltype(both)>>(base_, keep(), both);
    }
  }

  template <std::size_t... Index>
  auto then(const elements_step<Index...>& /*next*/) const {
    if constexpr (elements_step<Index...>::template fits<value_type>) {
      return then(transform_step<members_at<Index...>>{});
    } else {
      return ranges::refuse<mistake::no_such_member, elements_step<Index...>>();
    }
  }

  template <class Predicate>
  auto then([[maybe_unused]] const filter_step<Predicate>& next) const {
    if constexpr (ranges::can_call<Predicate, value_iterator>()) {
      const auto both = keep_where<true>(next.test());
      return with<plain_t<decltype(both)>, Project>(base_, both, project());
    } else {
      return ranges::refuse<mistake::wrong_parameters, Predicate>();
    }
  }

  template <class Step>
  after_filter<filter_view, Step> then(const step<Step>& next) const {
    return {*this, static_cast<const Step&>(next)};
  }

 private:
  Base base_;
  box<Keep> keep_;
  box<Project> project_;
};

/// `source | step`, where a step such as take needs to know the rank of each element that a filter
/// in `source` keeps.
template <class Source, class Step>
class after_filter : public view_base<after_filter<Source, Step>> {
 public:
  after_filter(const Source& source, const Step& next) : source_(source), step_(next) {}

  const Source& source() const { return source_; }
  const Step& last_step() const { return step_.held; }

  auto begin() const { return on_host().begin(); }
  auto end() const { return on_host().end(); }

  template <class Next>
  auto then([[maybe_unused]] const Next& next) const {
    if constexpr (is_refused<decltype(on_host() | next)>) {
      return refused{};
    } else {
      return after_filter<after_filter, Next>(*this, next);
    }
  }

 private:
  auto on_host() const { return subrange(source_.begin(), source_.end()) | last_step(); }

  Source source_;
  box<Step> step_;
};

template <class Base, class Keep, class Project>
inline constexpr bool has_filter<filter_view<Base, Keep, Project>> = true;
template <class Source, class Step>
inline constexpr bool has_filter<after_filter<Source, Step>> = true;

template <class Predicate>
struct filter_step : step<filter_step<Predicate>> {
  Predicate pred;

  auto test() const { return detail::compose(members_first<bool>{}, pred); }

  template <class Range>
  auto on([[maybe_unused]] Range& range) const {
    if constexpr (is_endless<Range>) {
      return ranges::refuse<mistake::no_end, Range>();
    } else if constexpr (!ranges::can_call<Predicate, iterator_of<Range>>()) {
      return ranges::refuse<mistake::wrong_parameters, Predicate>();
    } else {
      return filter_view(ranges::as_subrange(range), test());
    }
  }
};

}  // namespace detail::ranges

IMPEL_QUALIFIED_BEGIN

/// `range | filter(pred)` is the elements that satisfy `pred`, in order. Over tuples, `pred` may
/// take their members as separate arguments. It may be called more than once for an element, and
/// must answer the same each time. Later steps see only the elements that it keeps.
template <class Predicate>
detail::ranges::filter_step<Predicate> filter(Predicate pred) {
  return {{}, static_cast<Predicate&&>(pred)};
}

template <class Range, class Predicate, std::enable_if_t<detail::ranges::is_range<Range>, int> = 0>
auto filter(Range&& range, Predicate pred) {
  return static_cast<Range&&>(range) | qualified::filter(pred);
}

IMPEL_QUALIFIED_END
IMPEL_NAMESPACE_END

#if IMPEL_STANDARD_VIEWS
template <class... Parts>
inline constexpr bool std::ranges::enable_view<impel::detail::ranges::filter_view<Parts...>> = true;
template <class Source, class Step>
inline constexpr bool std::ranges::enable_view<impel::detail::ranges::after_filter<Source, Step>> =
    true;
#endif
