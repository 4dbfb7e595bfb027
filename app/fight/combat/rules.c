/* The first key of a run stands for the rule, and for those of its
 * inputs that the run is given: the rows, the amount and so on. Its entry holds the result, or else
 * names the next live input that the formula would read, such as a unit's hp or a roll. That value
 * leads to the next key. When a key is missing, the formula is run, and its path is stored. So what
 * is constant for two units and a skill is worked out once. */
#include "fight/combat/rules.h"

#include "fight/combat/statuses.h"
#include "fight/data/hash.h"

#include <glib/gi18n.h>

enum { LONGEST_PATH = 24 };

/* The result of a row of `rules`, in a hit or in one run of a formula. */
typedef struct {
  const MsRule *rule;
  MsValue value;
} NamedResult;

/* One run of a formula, with those of the rows of `rules` that count as part of it. */
typedef struct {
  MsFight *fight;
  const MsRule *root;
  const MsRuleContext *context;
  guint first_named, n_drawn;
  guint64 key;
  guint length; /* which may pass LONGEST_PATH */
  MsMemoEntry path[LONGEST_PATH];
} RuleRun;

typedef struct {
  MsScope scope;
  RuleRun *run;
  const MsRule *rule;
} RuleScope;

static inline guint64 value_key(MsValue value) {
  switch (value.kind) {
  case MS_VALUE_NUMBER:
    return ms_number_bits(value.number);
  case MS_VALUE_TEXT:
    return GPOINTER_TO_SIZE(value.text);
  default:
    return value.kind == MS_VALUE_BOOL ? 1U + value.flag : 3;
  }
}

static inline guint64 def_key(const MsDef *def) {
  return def ? def->serial : 0;
}

static inline guint64 unit_key(const MsUnit *unit) {
  return unit ? unit->stats->def.serial : 0;
}

static inline double given_number(const MsRuleContext *context, MsRuleWord word) {
  switch (word) {
  case MS_RULE_WORD_AMOUNT:
    return context->hit ? context->hit->amount : 0;
  case MS_RULE_WORD_DEALT:
    return context->hit ? context->hit->dealt : 0;
  case MS_RULE_WORD_VALUE:
    return context->value;
  case MS_RULE_WORD_STACKS:
    return context->stacks;
  case MS_RULE_WORD_TICKS:
    return context->ticks;
  case MS_RULE_WORD_EXPECTED:
    return context->expected;
  case MS_RULE_WORD_RANK:
    return context->rank;
  default:
    return context->top;
  }
}

static inline const MsDef *hit_element(const MsRuleContext *context) {
  return context->hit ? context->hit->element : NULL;
}

#define USUAL_ROWS (MS_SEES(SELF) | MS_SEES(TARGET) | MS_SEES(SKILL) | MS_SEES(OWNER))

static guint64 add_other_words(guint64 key, MsRuleWords given, const MsRuleContext *context) {
  key += given & MS_SEES(SOURCE) ? unit_key(context->source) * 0x589965cc75374cc3 : 0;
  key += given & MS_SEES(ELEMENT) ? def_key(hit_element(context)) * 0xbf58476d1ce4e5b9 : 0;
  for (given &= ~(MS_SEES(SOURCE) | MS_SEES(ELEMENT)); given; given &= given - 1)
    key = ms_memo_next_key(key, ms_number_bits(given_number(context, __builtin_ctz(given))));
  return key;
}

G_ALWAYS_INLINE static inline guint64 first_key(const MsRule *rule, const MsRuleContext *context) {
  MsRuleWords given = rule->given;
  guint64 key = (rule->index + 1) * 0xa0761d6478bd642f;
  key += given & MS_SEES(SELF) ? unit_key(context->self) * 0xe7037ed1a0b428db : 0;
  key += given & MS_SEES(TARGET) ? unit_key(context->target) * 0x8ebc6af09c88c6e3 : 0;
  key += given & MS_SEES(SKILL) ? def_key((const MsDef *)context->skill) * 0x1d8e4e27c47d124f : 0;
  key += given & MS_SEES(OWNER) ? def_key(context->owner) * 0xd1342543de82ef95 : 0;
  return given & ~USUAL_ROWS ? add_other_words(key, given & ~USUAL_ROWS, context) : key;
}

static inline const MsUnit *named_unit(const MsRuleContext *context, MsRuleWord word) {
  return word == MS_RULE_WORD_SELF     ? context->self
         : word == MS_RULE_WORD_TARGET ? context->target
                                       : context->source;
}

static MsValue read_column(const MsRuleContext *context, MsRuleOperand operand) {
  const MsDef *def =
      operand.word == MS_RULE_WORD_SKILL ? (const MsDef *)context->skill : context->owner;
  if (ms_rule_word_is_unit(operand.word)) {
    const MsUnit *unit = named_unit(context, operand.word);
    def = unit ? &unit->stats->def : NULL;
  }
  guint cell = def && def->frozen->shared ? def->frozen->shared[operand.index] : MS_NO_CELL;
  return cell == MS_NO_CELL ? MS_EMPTY : def->values[cell];
}

/* 0 for one that has left the fight. */
static guint find_place(const MsFight *fight, const MsUnit *unit) {
  guint place = 1;
  MS_FOR_UNITS (const MsUnit, other, fight, unit->side) {
    if (other == unit)
      return place;
    place += !other->dead;
  }
  return 0;
}

static MsValue read_live_word(const MsFight *fight, const MsRuleContext *context, MsRuleWord word) {
  const MsUnit *self = context->self, *target = context->target;
  switch (word) {
  case MS_RULE_WORD_TIME:
    return MS_NUMBER(ms_fine_seconds(fight->state.elapsed));
  case MS_RULE_WORD_ALLIES:
    return MS_NUMBER(fight->sides[self->side].n_living - !self->dead);
  case MS_RULE_WORD_ENEMIES:
    return MS_NUMBER(fight->sides[ms_other_side(self->side)].n_living);
  default:
    return MS_NUMBER(
        target && !self->gone && !target->gone ? sqrt(ms_fight_gap(fight, self, target)) : 0);
  }
}

static MsValue recall(MsFight *fight, const MsRule *rule, const MsRuleContext *context,
                      guint first_named);

static inline const NamedResult *find_named(const MsFight *fight, const MsRule *rule, guint first) {
  const NamedResult *results = fight->named.items;
  for (guint i = first; i < fight->named.length; i++)
    if (results[i].rule == rule)
      return &results[i];
  return NULL;
}

static inline MsValue keep_named(MsFight *fight, const MsRule *rule, const MsHit *hit,
                                 MsValue value) {
  *MS_WORK_LIST_ADD(&fight->named, NamedResult) = (NamedResult){rule, value};
  if (G_UNLIKELY(hit && hit->log) && !rule->rounds &&
      (value.kind == MS_VALUE_NUMBER || (value.kind == MS_VALUE_BOOL && value.flag)))
    ms_breakdown_add(hit->log, value.kind == MS_VALUE_BOOL ? MS_STEP_RULE_HELD : MS_STEP_RULE,
                     rule->row, value.kind == MS_VALUE_BOOL ? 1 : value.number);
  return value;
}

/* A kept rule is worked out once in a hit, for its two sides; else once in a run of a formula. */
static MsValue read_kept(MsFight *fight, const MsRule *rule, const MsRuleContext *context,
                         guint first_named) {
  const NamedResult *known = find_named(fight, rule, first_named);
  if (known)
    return known->value;
  const MsRuleContext *sides = context->hit ? &context->hit->sides : context;
  return keep_named(fight, rule, context->hit, recall(fight, rule, sides, first_named));
}

static inline MsValue read_live(MsFight *fight, const MsRuleContext *context, MsRuleOperand operand,
                                guint first_named) {
  if (operand.kind == MS_OPERAND_RULE)
    return read_kept(fight, fight->snapshot->rules->pdata[operand.index], context, first_named);
  if (operand.kind == MS_OPERAND_WORD)
    return read_live_word(fight, context, operand.word);
  const MsUnit *unit = named_unit(context, operand.word);
  if (operand.kind == MS_OPERAND_STACKS) {
    const MsHeldStatus *held = unit ? ms_unit_find_status(fight, unit, operand.index) : NULL;
    return MS_NUMBER(held ? held->stacks : 0);
  }
  if (!unit)
    return MS_EMPTY;
  return MS_NUMBER(operand.index == MS_LIVE_HP     ? unit->hp
                   : operand.index == MS_LIVE_MANA ? unit->mana
                                                   : find_place(fight, unit));
}

/* `n_drawn` counts the draws of this run before this one. */
static inline gint64 throw_step(MsFight *fight, const MsRule *rule, const MsRuleContext *context,
                                const MsMemoStep *step, guint n_drawn) {
  MsLuck luck = ms_luck(context->luck + rule->salt, MS_LUCK_RULE, n_drawn);
  if (step->kind == MS_MEMO_CHANCE)
    return ms_fight_draw_chance(fight, luck, step->percent);
  if (G_UNLIKELY(fight->estimating))
    return step->low + (step->high - step->low + n_drawn % 2) / 2;
  return ms_draw_whole(&fight->state.dice, luck, step->low, step->high);
}

static void add_step(RuleRun *run, MsMemoStep step, guint64 input) {
  if (run->length < LONGEST_PATH)
    run->path[run->length] = (MsMemoEntry){run->key, step};
  run->length++;
  run->key = ms_memo_next_key(run->key, input);
}

static gint64 draw_step(MsScope *scope, MsMemoStep step) {
  RuleRun *run = ((RuleScope *)scope)->run;
  gint64 drawn = throw_step(run->fight, run->root, run->context, &step, run->n_drawn++);
  add_step(run, step, drawn);
  return drawn;
}

static gint64 draw_roll(MsScope *scope, gint64 low, gint64 high) {
  return draw_step(scope, (MsMemoStep){MS_MEMO_ROLL, .low = low, .high = high});
}

static bool draw_percent(MsScope *scope, double percent) {
  return draw_step(scope, (MsMemoStep){MS_MEMO_CHANCE, .percent = percent});
}

static MsFaultKind look_up_for_rule(MsScope *scope, guint table, const char *row,
                                    const char *column, MsValue *value) {
  return ms_lookup_find(((RuleScope *)scope)->rule->bound.lookups[table], row, column, value);
}

static bool is_on_path(const RuleRun *run, MsRuleOperand operand) {
  for (guint i = 0; i < MIN(run->length, LONGEST_PATH); i++) {
    const MsMemoStep *step = &run->path[i].step;
    if (step->kind == MS_MEMO_OPERAND && step->operand.kind == operand.kind &&
        step->operand.word == operand.word && step->operand.index == operand.index)
      return true;
  }
  return false;
}

static MsValue evaluate(RuleRun *run, const MsRule *rule);

static MsValue read_operand(MsScope *scope, guint name) {
  const RuleScope *self = (RuleScope *)scope;
  RuleRun *run = self->run;
  MsRuleOperand operand = self->rule->operands[name];
  if (operand.kind == MS_OPERAND_COLUMN)
    return read_column(run->context, operand);
  if (operand.kind == MS_OPERAND_WORD && operand.word == MS_RULE_WORD_ELEMENT) {
    const MsDef *element = hit_element(run->context);
    return element ? MS_TEXT(ms_def_identity(element)->name) : MS_EMPTY;
  }
  if (operand.kind == MS_OPERAND_WORD && !(1U << operand.word & MS_LIVE_WORDS))
    return MS_NUMBER(given_number(run->context, operand.word));

  const MsRule *other =
      operand.kind == MS_OPERAND_RULE ? run->fight->snapshot->rules->pdata[operand.index] : NULL;
  if (other && !other->kept) {
    const NamedResult *known = find_named(run->fight, other, run->first_named);
    return known ? known->value
                 : keep_named(run->fight, other, run->context->hit, evaluate(run, other));
  }
  MsValue value = read_live(run->fight, run->context, operand, run->first_named);
  if (!is_on_path(run, operand))
    add_step(run, (MsMemoStep){MS_MEMO_OPERAND, .operand = operand}, value_key(value));
  return value;
}

/* Takes `reason`. */
static MsValue fail_rule(MsFight *fight, const MsRule *rule, const MsRuleContext *context,
                         char *reason) {
  const char *self = ms_def_identity(&context->self->stats->def)->name;
  if (rule->column)
    /* Translators: a column, a row, a unit, and a sentence. */
    ms_fight_refuse(fight, _("The %s of “%s” failed for “%s”: %s"), rule->column, rule->row, self,
                    reason);
  else if (context->hit)
    /* Translators: a rule's name, the attacker, the defender, and a sentence. */
    ms_fight_refuse(fight, _("The rule “%s” failed when “%s” hit “%s”: %s"), rule->row, self,
                    ms_def_identity(&context->target->stats->def)->name, reason);
  else
    /* Translators: a rule's name, a unit, and a sentence. */
    ms_fight_refuse(fight, _("The rule “%s” failed for “%s”: %s"), rule->row, self, reason);
  g_free(reason);
  return MS_INVALID;
}

/* Gives a number, a flag, a text, nothing, or an error once the fight has been ended. */
static MsValue evaluate(RuleRun *run, const MsRule *rule) {
  const MsFormula *formula = rule->bound.formula;
  if (!formula)
    return MS_NUMBER(rule->constant);
  RuleScope self = {{read_operand, NULL, look_up_for_rule, draw_roll, draw_percent}, run, rule};
  MsFault fault;
  MsValue value = ms_formula_run(formula, &self.scope, &fault);
  double number = 0;
  if (value.kind == MS_VALUE_ERROR)
    return fail_rule(run->fight, rule, run->context,
                     ms_fault_dup_message(&fault, ms_formula_text(formula)));
  if (value.kind == MS_VALUE_TEXT || value.kind == MS_VALUE_EMPTY ||
      (value.kind == MS_VALUE_BOOL && !rule->rounds))
    return value;
  if (!ms_value_get_number(value, &number))
    return fail_rule(run->fight, rule, run->context, g_strdup(_("Its result is not a number")));
  return MS_NUMBER(rule->rounds ? ms_fight_round(run->fight, MAX(number, 0)) : number);
}

G_GNUC_NO_INLINE static MsValue work_out(MsFight *fight, const MsRule *rule,
                                         const MsRuleContext *context, guint first_named) {
  RuleRun run;
  run.fight = fight;
  run.root = rule;
  run.context = context;
  run.first_named = first_named;
  run.n_drawn = run.length = 0;
  run.key = first_key(rule, context);
  MsValue result = evaluate(&run, rule);
  add_step(&run, (MsMemoStep){MS_MEMO_RESULT, .result = result}, 0);
  for (guint i = 0; i < run.length && run.length <= LONGEST_PATH && ms_fight_is_on(fight); i++)
    ms_memo_store(&fight->memo, &run.path[i]);
  return result;
}

/* From `step`, which is what the memo has for `key`. The log names every rule that a hit uses, so a
 * watched fight runs them all. */
G_ALWAYS_INLINE static inline MsValue follow_path(MsFight *fight, const MsRule *rule,
                                                  const MsRuleContext *context, guint first_named,
                                                  guint64 key, const MsMemoStep *step) {
  guint n_drawn = 0;
  for (step = fight->listener ? NULL : step; G_LIKELY(step);
       step = ms_memo_find(&fight->memo, key)) {
    if (step->kind == MS_MEMO_RESULT)
      return step->result;
    key =
        ms_memo_next_key(key, step->kind == MS_MEMO_OPERAND
                                  ? value_key(read_live(fight, context, step->operand, first_named))
                                  : (guint64)throw_step(fight, rule, context, step, n_drawn++));
  }
  return work_out(fight, rule, context, first_named);
}

G_GNUC_NO_INLINE static MsValue recall(MsFight *fight, const MsRule *rule,
                                       const MsRuleContext *context, guint first_named) {
  guint64 key = first_key(rule, context);
  return follow_path(fight, rule, context, first_named, key, ms_memo_find(&fight->memo, key));
}

G_GNUC_NO_INLINE static double run_live(MsFight *fight, const MsRule *rule,
                                        const MsRuleContext *context, guint64 key,
                                        const MsMemoStep *step) {
  guint first_named = context->hit ? context->hit->first_named : fight->named.length;
  /* Outside a hit, each formula has draws of its own from the rows of `rules`. */
  MsRuleContext own;
  if (rule->reads_kept && !context->hit) {
    own = *context;
    own.luck += 3 * rule->salt;
    context = &own;
  }
  MsValue value = rule->kept ? read_kept(fight, rule, context, first_named)
                             : follow_path(fight, rule, context, first_named, key, step);
  if (!context->hit)
    fight->named.length = first_named;
  if (G_LIKELY(value.kind == MS_VALUE_NUMBER))
    return value.number;
  if (value.kind == MS_VALUE_BOOL)
    return value.flag;
  if (value.kind != MS_VALUE_EMPTY || !rule->is_condition)
    fail_rule(fight, rule, context, g_strdup(_("Its result is not a number")));
  return 0;
}

G_GNUC_NO_INLINE double ms_rule_run_formula(MsFight *fight, const MsRule *rule,
                                            const MsRuleContext *context) {
  guint64 key = first_key(rule, context);
  const MsMemoStep *step = ms_memo_find(&fight->memo, key);
  if (G_LIKELY(step && step->kind == MS_MEMO_RESULT && !rule->kept &&
               step->result.kind == MS_VALUE_NUMBER && !fight->listener))
    return step->result.number;
  return run_live(fight, rule, context, key, step);
}
