#include "planner/fit/laws/search.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "planner/fit/laws/local_model.h"
#include "planner/fit/laws/scan.h"
#include "support/ranges.h"

namespace skua::fitting {
namespace {

constexpr std::size_t kMostTerms = 7;
constexpr std::size_t kMostFactors = 3;
constexpr int kRoughHalvings = 3;
constexpr int kFineHalvings = 9;
constexpr double kCostOfTie = 6;

using Form = std::set<std::vector<std::size_t>>;

Form form_of_law(const Law& law) {
  Form form;
  for (const Term& term : law) form.insert(form_of(term));
  return form;
}

Account without_term(const Study& study, Account account, std::size_t place) {
  account.law.erase(account.law.begin() + static_cast<std::ptrdiff_t>(place));
  account.columns.erase(account.columns.begin() + static_cast<std::ptrdiff_t>(place));
  study.solve(account);
  return account;
}

Account with_term(const Study& study, Account account, Term term, std::size_t place) {
  account.law.resize(std::max(account.law.size(), place + 1));
  account.columns.resize(account.law.size());
  account.columns[place] = study.column_of(term);
  account.law[place] = std::move(term);
  study.solve(account);
  return account;
}

void keep_cheaper(Account& best, Account other) {
  if (other.cost < best.cost) best = std::move(other);
}

void tune(const Study& study, Account& account, int halvings) {
  for (std::size_t j = 0; j < account.law.size(); ++j) {
    if (account.law[j].factors.empty() || account.law[j].spread > 0) continue;
    keep_cheaper(account,
                 with_term(study, account, Scan(study, account, j).tuned(account.law[j], halvings).term, j));
  }
}

void tune_finely(const Study& study, Account& account) {
  constexpr int kMostSweeps = 6;
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    const double before = account.cost;
    tune(study, account, kFineHalvings);
    if (account.cost > before - 0.5) break;
  }
}

/// The term with one factor less, or one edge.
std::vector<Term> simpler_than(const Term& term) {
  std::vector<Term> terms;
  for (std::size_t f = 0; f < term.factors.size(); ++f) {
    std::vector<Factor>& rest = terms.emplace_back(term).factors;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(f));
    const Factor& factor = term.factors[f];
    if (factor.shape == Shape::line)
      terms.emplace_back(term).factors[f] = {Shape::proportion, factor.quantity};
    if (factor.shape != Shape::range || !std::isfinite(factor.a - factor.b)) continue;
    terms.emplace_back(term).factors[f].a = -HUGE_VAL;
    terms.emplace_back(term).factors[f].b = HUGE_VAL;
  }
  return terms;
}

class LawSearch {
 public:
  LawSearch(const Study& study, const std::function<void()>& check)
      : study_(study), library_(study.library()), check_(check), best_(study.account_of({})) {}

  /// One term may help only together with another, so a step that gains nothing is not yet the end.
  void climb(Account now) {
    constexpr std::size_t kMostSteps = 12;
    tune(study_, now, kRoughHalvings);
    simplify(now, std::nullopt);
    note(now);
    double least = now.cost;
    for (std::size_t step = 0, idle = 0; step < kMostSteps && now.law.size() < kMostTerms; ++step) {
      if (idle > (is_undisturbed(now) ? 0 : 1) || (idle > 0 && study_.is_explained(best_))) break;
      std::optional<Account> next = grown(now);
      if (!next) break;
      now = std::move(*next);
      idle = now.cost < least - 1 ? 0 : idle + 1;
      least = std::min(least, now.cost);
    }
  }

  /// Looks for another term in place of each, which also turns up the rivals.
  void exchange() {
    for (std::size_t j = 0; j < best_.law.size(); ++j) grown(without_term(study_, best_, j));
    tune_finely(study_, best_);
  }

  const Account& best() const { return best_; }

  std::vector<Law> rivals() const {
    constexpr std::size_t kMostRivals = 3;
    const Form own = form_of_law(best_.law);
    std::multimap<double, Law> close;
    for (const auto& [form, found] : seen_) {
      if (found.first < best_.cost + kCostOfTie && !std::ranges::includes(form, own) &&
          length_of(found.second) < length_of(best_.law) + kCostOfTie / 2)
        close.insert(found);
    }
    std::vector<Law> laws;
    for (const auto& entry : close) {
      if (laws.size() < kMostRivals) laws.push_back(entry.second);
    }
    return laws;
  }

 private:
  double length_of(const Law& law) const {
    double cost = 0;
    for (const Term& term : law) cost += cost_of(library_, term);
    return cost;
  }

  static bool is_undisturbed(const Account& account) {
    return std::ranges::all_of(account.levels, [](std::size_t level) { return level == 0; });
  }

  void note(const Account& account) {
    auto& known = seen_.try_emplace(form_of_law(account.law), HUGE_VAL, Law{}).first->second;
    if (account.cost < known.first) known = {account.cost, account.law};
    if (account.cost < best_.cost) best_ = account;
  }

  /// Drops terms and factors while that pays, but spares the term of one form.
  void simplify(Account& account, const std::optional<std::vector<std::size_t>>& spared) const {
    for (double before = HUGE_VAL; account.cost < before;) {
      before = account.cost;
      const Account whole = account;
      for (std::size_t j = 0; j < whole.law.size(); ++j) {
        if (form_of(whole.law[j]) == spared) continue;
        keep_cheaper(account, without_term(study_, whole, j));
        if (spared) continue;
        for (Term& term : simpler_than(whole.law[j]))
          keep_cheaper(account, with_term(study_, whole, std::move(term), j));
      }
    }
  }

  /// The best of each form, in order. A gain counts in full only once the disturbance has fallen.
  void rank(std::vector<Lead>& leads, std::size_t count) const {
    constexpr double kShareOfCost = 0.4;
    std::ranges::stable_sort(leads, std::greater<>(), [&](const Lead& lead) {
      return lead.gain - kShareOfCost * cost_of(library_, lead.term);
    });
    Form seen;
    std::erase_if(leads, [&](const Lead& lead) {
      return seen.size() == count || !seen.insert(form_of(lead.term)).second;
    });
  }

  std::vector<Lead> extensions(const Scan& scan, const Term& parent) const {
    check_();
    return parent.factors.size() < kMostFactors ? scan.extensions_of(parent) : std::vector<Lead>();
  }

  /// New terms, and the best of them with a second factor, since one alone may say little.
  std::vector<Lead> new_terms(const Account& account) const {
    constexpr std::size_t kFollowed = 2;
    constexpr std::size_t kTried = 7;
    const Scan scan(study_, account);
    std::vector<Lead> leads;
    for (std::size_t direction = 0; direction < library_.directions.size(); ++direction) {
      if (!std::isfinite(library_.directions[direction].cost)) continue;
      leads.push_back({{direction}, scan.gain_of({direction})});
      append(leads, extensions(scan, {direction}));
    }
    rank(leads, kTried);
    std::vector<Lead> longer;
    for (std::size_t i = 0; i < std::min(kFollowed, leads.size()); ++i)
      append(longer, extensions(scan, leads[i].term));
    rank(longer, kFollowed);
    append(leads, longer);
    for (Lead& lead : leads) lead = scan.tuned(lead.term, kRoughHalvings);
    return leads;
  }

  /// The best account with one more term or factor, even if it is worse.
  std::optional<Account> grown(const Account& account) {
    constexpr std::size_t kTried = 2;
    std::optional<Account> best;
    const auto offer = [&](const Term& term, std::size_t place) {
      Account found = with_term(study_, account, term, place);
      simplify(found, form_of(term));
      note(found);
      const bool is_new =
          found.law.size() != account.law.size() || form_of_law(found.law) != form_of_law(account.law);
      if (is_new && (!best || found.cost < best->cost)) best = std::move(found);
    };
    for (const Lead& lead : new_terms(account)) offer(lead.term, account.law.size());
    for (std::size_t j = 0; j < account.law.size(); ++j) {
      const Scan scan(study_, account, j);
      std::vector<Lead> leads = extensions(scan, account.law[j]);
      rank(leads, kTried);
      for (const Lead& lead : leads) offer(scan.tuned(lead.term, kRoughHalvings).term, j);
    }
    if (!best) return best;
    tune(study_, *best, kRoughHalvings);
    Account simpler = *best;
    simplify(simpler, std::nullopt);
    note(simpler);
    if (simpler.cost < account.cost - 1) best = std::move(simpler);
    return best;
  }

  const Study& study_;
  const Library& library_;
  const std::function<void()>& check_;
  Account best_;
  std::map<Form, std::pair<double, Law>> seen_;
};

}  // namespace

Finding find_law(const Study& study, const std::vector<Law>& starts, const std::function<void()>& check) {
  LawSearch search(study, check);
  for (Law start : starts) {
    std::erase_if(start, [](const Term& term) { return term.spread > 0; });
    search.climb(study.account_of(std::move(start)));
  }
  search.exchange();
  if (study.is_explained(search.best())) return {search.best(), true, search.rivals()};
  Account best = search.best();
  check();
  keep_cheaper(best, with_local_model(study, search.best().law));
  if (!search.best().law.empty()) keep_cheaper(best, with_local_model(study, {}));
  return {std::move(best)};
}

Account refit(const Study& study, const Law& law) {
  Account account = study.account_of(law);
  tune_finely(study, account);
  return account;
}

}  // namespace skua::fitting
