#include "sim/rules.h"

#include "formula/number.h"

#include <glib/gi18n.h>

typedef struct {
  MsDiceScope dice;
  const MsCase *question;
} RuleScope;

static MsValue read_operand(MsScope *scope, guint name) {
  const RuleScope *self = (RuleScope *)scope;
  const MsCase *question = self->question;
  guint operand = self->dice.link->cells[name];
  if (operand == MS_OPERAND_AMOUNT)
    return MS_NUMBER(question->amount);
  if (operand == MS_OPERAND_ELEMENT)
    return question->element ? MS_TEXT(ms_def_identity(question->element)->name) : MS_EMPTY;
  guint column = (operand - MS_OPERAND_COLUMNS) / 2;
  const MsStats *unit =
      operand == ms_operand(column, true) ? question->defender : question->attacker;
  guint cell = unit->def.record->shared[column];
  return cell == MS_NO_CELL ? MS_EMPTY : unit->def.values[cell];
}

/* Takes `reason`. */
static double fail(MsFight *fight, const MsRule *rule, const MsCase *question, char *reason) {
  /* Translators: a rule's name, the attacker, the defender, and a sentence. */
  ms_fight_refuse(fight, _("The rule “%s” failed when “%s” hit “%s”: %s"), rule->name,
                  ms_def_identity(&question->attacker->def)->name,
                  ms_def_identity(&question->defender->def)->name, reason);
  g_free(reason);
  return 0;
}

static double ask(MsFight *fight, const MsRule *rule, const MsCase *question, MsLuck luck) {
  ms_pool_reset(fight->scratch);
  RuleScope self = {ms_dice_scope(&rule->link, luck, fight->scratch), question};
  self.dice.scope.read = read_operand;
  MsFault fault;
  MsValue value = ms_formula_run(rule->link.formula, &self.dice.scope, &fault);
  fight->state.diced |= self.dice.n_thrown > 0;

  double number = 0;
  if (value.kind == MS_VALUE_ERROR)
    return fail(fight, rule, question,
                ms_fault_dup_message(&fault, ms_formula_text(rule->link.formula)));
  if (!ms_value_get_number(value, &number))
    return fail(fight, rule, question, g_strdup(_("Its result is not a number")));
  return number;
}

double ms_rules_run(MsFight *fight, MsRuleKind kind, const MsCase *question, MsLuck luck) {
  const MsRule *rule = &fight->snapshot->rules[kind];
  double answer = kind == MS_RULE_DAMAGE ? question->amount : 100;
  if (rule->link.formula)
    answer = ask(fight, rule, question, ms_luck(luck, MS_LUCK_RULE, kind));
  return kind == MS_RULE_DAMAGE ? ms_number_round(CLAMP(answer, 0, MS_LARGEST_WHOLE)) : answer;
}
