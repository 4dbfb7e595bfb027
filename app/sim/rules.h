/* The designer's formulas for a hit. A rule that throws no dice gives the same answer to the same
 * case, so answers are remembered from hit to hit and from fight to fight. */
#pragma once

#include "sim/hash.h"
#include "sim/world.h"

/* All that a rule can see. */
typedef struct {
  const MsStats *attacker, *defender;
  double amount;
  const MsDef *element;
} MsCase;

typedef struct {
  guint64 attacker, defender; /* serials */
  double amount;
  const MsDef *element;
  double answers[MS_N_RULES]; /* NaN until asked, and for a rule that rolls */
} MsVerdict;

enum { MS_VERDICT_BITS = 9 };

struct MsVerdicts {
  MsVerdict items[1 << MS_VERDICT_BITS];
};

/* What is remembered of the case, which may be nothing yet. */
static inline MsVerdict *ms_rules_recall(const MsFight *fight, const MsCase *question) {
  guint64 attacker = question->attacker->serial, defender = question->defender->serial;
  guint64 key = ((ms_number_bits(question->amount) >> 32) + (attacker << 32) + defender * 0x10001) *
                0x9e3779b97f4a7c15;
  MsVerdict *verdict = &fight->verdicts->items[key >> (64 - MS_VERDICT_BITS)];
  if (verdict->attacker != attacker || verdict->defender != defender ||
      verdict->amount != question->amount || verdict->element != question->element)
    *verdict = (MsVerdict){attacker, defender, question->amount, question->element, {NAN, NAN}};
  return verdict;
}

/* A chance in percent, or whole damage of at least 0. A rule that fails ends the fight. */
double ms_rules_run(MsFight *fight, MsRuleKind kind, const MsCase *question, MsLuck luck);

static inline double ms_rules_apply(MsFight *fight, MsRuleKind kind, const MsCase *question,
                                    MsVerdict *verdict, MsLuck luck) {
  if (G_LIKELY(!isnan(verdict->answers[kind])))
    return verdict->answers[kind];
  double answer = ms_rules_run(fight, kind, question, luck);
  if (!fight->snapshot->rules[kind].rolls && ms_fight_is_on(fight))
    verdict->answers[kind] = answer;
  return answer;
}
