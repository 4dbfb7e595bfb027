#include "sheet/effect-sentence.h"

#include "base/name.h"
#include "base/number.h"
#include "model/cell.h"
#include "model/game.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
  const MsTable *effects;
  MsRow row;
  MsPlace owner;
  bool real_time;
  MsPool *pool; /* holds every phrase */
} Telling;

static const char *keep(const Telling *telling, char *text) {
  const char *kept = ms_pool_copy_text(telling->pool, text, strlen(text));
  g_free(text);
  return kept;
}

#define PHRASE(...) keep(telling, g_strdup_printf(__VA_ARGS__))

static MsValue cell(const Telling *telling, const char *column) {
  return ms_cell_value(ms_table_builtin_column(telling->effects, column), telling->row);
}

/* -1 where the cell is blank or bad. */
static int choice(const Telling *telling, const char *column) {
  MsValue value = cell(telling, column);
  return value.kind == MS_VALUE_TEXT ? (int)value.index : -1;
}

static const char *words(const Telling *telling, MsValue value) {
  return value.kind == MS_VALUE_ERROR || ms_value_is_nothing(value)
             ? "?"
             : keep(telling, ms_value_dup_text(value));
}

static MsValue owner_value(MsPlace owner, const char *name) {
  const MsColumn *column = owner.table ? ms_table_find_column(owner.table, name) : NULL;
  return column ? ms_cell_value(column, owner.row) : MS_EMPTY;
}

static gboolean append_cell_words(const GMatchInfo *match, GString *text, gpointer unused) {
  g_autofree char *row = g_match_info_fetch(match, 1), *column = g_match_info_fetch(match, 2);
  /* Translators: a row and a column, such as "slime" and "hp". */
  g_string_append_printf(text, _("%s’s %s"), row, column);
  return FALSE;
}

/* A lookup of one fixed cell reads as that cell. */
static char *dup_without_lookups(const char *rule) {
  if (!strstr(rule, "lookup("))
    return g_strdup(rule);
  g_autoptr(GRegex) lookup =
      g_regex_new("\\blookup\\(\"[^\"]+\", *\"([^\"]+)\", *\"([^\"]+)\"\\)", 0, 0, NULL);
  return g_regex_replace_eval(lookup, rule, -1, 0, 0, append_cell_words, NULL, NULL);
}

/* A rule without its "=", and with the owner's numbers written in. */
static const char *rule_words(const Telling *telling, MsValue rule, MsPlace owner) {
  if (rule.kind != MS_VALUE_TEXT)
    return words(telling, rule);
  MsFault fault;
  g_autoptr(MsFormula) formula = ms_formula_compile(rule.text, &fault);
  guint count = 0, done = rule.text[0] == '=';
  const MsMention *mentions = formula ? ms_formula_mentions(formula, &count) : NULL;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < count; i++) {
    MsRuleName name;
    if (mentions[i].kind != MS_MENTION_NAME || !ms_rule_name_parse(mentions[i].text, &name) ||
        name.word != MS_RULE_WORD_OWNER)
      continue;
    MsValue value = owner_value(owner, name.column);
    if (value.kind != MS_VALUE_INT && value.kind != MS_VALUE_NUMBER)
      continue;
    g_string_append_len(text, rule.text + done, mentions[i].start - done);
    ms_value_append(value, text);
    done = mentions[i].end;
  }
  g_string_append(text, rule.text + done);
  return keep(telling, dup_without_lookups(g_strstrip(text->str)));
}

static const char *rule_in(const Telling *telling, const char *column) {
  return rule_words(telling, cell(telling, column), telling->owner);
}

/* NAN for a formula. */
static double number_in(const char *text) {
  double number = 0;
  return ms_number_parse(text, &number) ? number : NAN;
}

/* A formula that is more than a name is set off from the words round it. */
static const char *as_term(const Telling *telling, const char *text) {
  bool is_set_off = text[0] == '(' && g_strcmp0(strpbrk(text + 1, "()"), ")") == 0;
  return !is_set_off && isnan(number_in(text)) && strpbrk(text, " +-*/^%<>=") ? PHRASE("(%s)", text)
                                                                              : text;
}

/* What a text such as "-5" or "-2*stacks" is the negative of; else NULL. */
static const char *negated(const char *text) {
  return text[0] == '-' && !strpbrk(text + 1, "+-%<>= ") ? text + 1 : NULL;
}

static const char *time_words(const Telling *telling, const char *time) {
  const char *term = as_term(telling, time);
  /* Translators: seconds. */
  return telling->real_time
             ? PHRASE(_("%s s"), term)
             : PHRASE(ngettext("%s round", "%s rounds", number_in(time) == 1 ? 1 : 2), term);
}

static const char *tick_words(const Telling *telling) {
  MsValue interval = owner_value(telling->owner, "interval");
  if (!telling->real_time)
    return _("Every round");
  return interval.kind == MS_VALUE_NUMBER && ms_table_kind(telling->owner.table) != MS_TABLE_SKILLS
             ? PHRASE(_("Every %s"), time_words(telling, words(telling, interval)))
             : _("On each tick");
}

static const char *occasion_words(const Telling *telling) {
  static const char *const TRIGGERS[MS_N_TRIGGERS] = {
      [MS_ON_START] = N_("At the start"),
      [MS_ON_END] = N_("At the end"),
      [MS_ON_USE] = N_("On use"),
      [MS_ON_BEFORE_HIT] = N_("Before hitting"),
      [MS_ON_BEFORE_HURT] = N_("Before being hurt"),
      [MS_ON_HIT] = N_("On hit"),
      [MS_ON_HURT] = N_("When hurt"),
      [MS_ON_DEATH] = N_("On death"),
      [MS_ON_KILL] = N_("On a kill"),
  };
  int trigger = choice(telling, "on");
  const char *text = trigger < 0             ? "?"
                     : trigger == MS_ON_TICK ? tick_words(telling)
                                             : _(TRIGGERS[trigger]);
  if (cell(telling, "when").kind != MS_VALUE_EMPTY)
    /* Translators: an event, such as "On hit", and a formula. */
    text = PHRASE(_("%s, if %s"), text, rule_in(telling, "when"));
  const char *chance = rule_in(telling, "chance");
  /* Translators: an event, and the chance that the effect then runs. */
  return number_in(chance) == 100 ? text : PHRASE(_("%s, %s%%"), text, as_term(telling, chance));
}

static MsRecipient recipient(const Telling *telling) {
  int to = choice(telling, "to"), trigger = choice(telling, "on");
  if (to >= 0)
    return to;
  bool alone = choice(telling, "do") == MS_DO_MODIFY || trigger == MS_ON_START ||
               trigger == MS_ON_END || trigger == MS_ON_USE || trigger == MS_ON_TICK;
  return alone ? MS_TO_SELF : MS_TO_TARGET;
}

static const char *recipient_words(const Telling *telling) {
  static const char *const RECIPIENTS[MS_N_RECIPIENTS] = {
      [MS_TO_TARGET] = N_("the target"),  [MS_TO_SELF] = N_("itself"),
      [MS_TO_SOURCE] = N_("the source"),  [MS_TO_ALLIES] = N_("each ally"),
      [MS_TO_ENEMIES] = N_("each enemy"),
  };
  MsRecipient to = recipient(telling);
  MsValue radius = cell(telling, "radius");
  if (!telling->real_time || to == MS_TO_SELF || radius.kind == MS_VALUE_EMPTY)
    return _(RECIPIENTS[to]);
  /* Translators: whom an effect acts on, and a distance. */
  return PHRASE(_("%s within %s"), _(RECIPIENTS[to]), words(telling, radius));
}

static const char *damage_words(const Telling *telling, const char *amount, const char *whom) {
  const char *element = words(telling, cell(telling, "element"));
  const char *damage = ms_name_equal(element, "default")
                           ? PHRASE(_("%s damage"), amount)
                           /* Translators: an amount and an element. */
                           : PHRASE(_("%s %s damage"), amount, element);
  /* Translators: such as "5 fire damage". */
  return recipient(telling) == MS_TO_SELF ? PHRASE(_("suffer %s"), damage)
                                          /* Translators: such as "5 fire damage", and whom. */
                                          : PHRASE(_("deal %s to %s"), damage, whom);
}

static const char *change_words(const Telling *telling, const char *whom) {
  const char *amount = rule_in(telling, "amount"), *loss = negated(amount);
  MsLiveValue stat = ms_live_value_find(words(telling, cell(telling, "stat")));
  const char *what = stat == MS_LIVE_HP ? "hp" : stat == MS_LIVE_MANA ? "mana" : "?";
  if (recipient(telling) == MS_TO_SELF)
    /* Translators: an amount, and "hp" or "mana". */
    return loss ? PHRASE(_("lose %s %s"), as_term(telling, loss), what)
                /* Translators: an amount, and "hp" or "mana". */
                : PHRASE(_("gain %s %s"), as_term(telling, amount), what);
  /* Translators: an amount, "hp" or "mana", and whom. */
  return loss ? PHRASE(_("take %s %s from %s"), as_term(telling, loss), what, whom)
              /* Translators: an amount, "hp" or "mana", and whom. */
              : PHRASE(_("give %s %s to %s"), as_term(telling, amount), what, whom);
}

static const char *apply_words(const Telling *telling, const char *whom) {
  MsValue status = cell(telling, "status"), duration = MS_EMPTY;
  MsPlace row = {ms_document_table(ms_table_document(telling->effects), MS_TABLE_STATUSES), NULL,
                 status.index};
  if (status.kind == MS_VALUE_TEXT)
    duration = ms_cell_value(ms_table_builtin_column(row.table, "duration"), row.row);
  const char *what = words(telling, status), *stacks = rule_in(telling, "amount");
  if (cell(telling, "amount").kind != MS_VALUE_EMPTY && number_in(stacks) != 1)
    /* Translators: an amount and a status. */
    what = PHRASE(_("%s stacks of %s"), as_term(telling, stacks), what);
  return duration.kind == MS_VALUE_EMPTY
             /* Translators: a status, and whom. */
             ? PHRASE(_("apply %s to %s"), what, whom)
             /* Translators: a status, whom, and a time. */
             : PHRASE(_("apply %s to %s for %s"), what, whom,
                      time_words(telling, rule_words(telling, duration, row)));
}

static const char *push_words(const Telling *telling, const char *whom) {
  const char *amount = rule_in(telling, "amount"), *pull = negated(amount);
  const char *distance = as_term(telling, pull ? pull : amount);
  if (recipient(telling) == MS_TO_SELF)
    return pull ? PHRASE(_("move %s toward the target"), distance)
                : PHRASE(_("move %s away from the target"), distance);
  /* Translators: whom, and a distance. */
  return pull ? PHRASE(_("pull %s closer by %s"), whom, distance)
              /* Translators: whom, and a distance. */
              : PHRASE(_("push %s away by %s"), whom, distance);
}

static const char *action_words(const Telling *telling, MsEffectKind kind) {
  const char *whom = recipient_words(telling), *formula = rule_in(telling, "amount");
  const char *amount = as_term(telling, formula);
  switch (kind) {
  case MS_DO_DAMAGE:
    return damage_words(telling, amount, whom);
  case MS_DO_HEAL:
    /* Translators: whom, and an amount. */
    return PHRASE(_("heal %s by %s"), whom, amount);
  case MS_DO_CHANGE:
    return change_words(telling, whom);
  case MS_DO_APPLY:
    return apply_words(telling, whom);
  case MS_DO_REMOVE:
    /* Translators: a status, and whom. */
    return PHRASE(_("remove %s from %s"), words(telling, cell(telling, "status")), whom);
  case MS_DO_MODIFY:
    return recipient(telling) == MS_TO_SELF
               /* Translators: a column, and a formula. */
               ? PHRASE(_("its %s becomes %s"), words(telling, cell(telling, "stat")), formula)
               /* Translators: a column, whose it is, and a formula. */
               : PHRASE(_("the %s of %s becomes %s"), words(telling, cell(telling, "stat")), whom,
                        formula);
  case MS_DO_ADJUST:
    return PHRASE(_("the hit becomes %s"), formula);
  case MS_DO_ABSORB:
    return _("spend stacks to absorb the hit");
  case MS_DO_CANCEL:
    return _("the action fails");
  case MS_DO_SPAWN:
    /* Translators: an amount and a breed. */
    return PHRASE(_("summon %s × %s"),
                  cell(telling, "amount").kind == MS_VALUE_EMPTY ? "1" : amount,
                  words(telling, cell(telling, "breed")));
  case MS_DO_CAST:
    return recipient(telling) == MS_TO_SELF && choice(telling, "to") < 0
               ? PHRASE(_("use %s for free"), words(telling, cell(telling, "skill")))
               /* Translators: a skill, and whom. */
               : PHRASE(_("use %s on %s for free"), words(telling, cell(telling, "skill")), whom);
  default:
    return push_words(telling, whom);
  }
}

char *ms_effect_dup_sentence(const MsTable *effects, MsRow row, MsPlace owner) {
  g_autoptr(MsPool) pool = ms_pool_new();
  Telling telling = {effects, row, owner,
                     ms_document_timing_uses(ms_table_document(effects), MS_IN_REAL_TIME), pool};
  int kind = choice(&telling, "do");
  if (kind < 0)
    return g_strdup("");
  bool of_passive = owner.table && ms_table_kind(owner.table) == MS_TABLE_PASSIVES;
  const char *occasion = kind != MS_DO_MODIFY ? occasion_words(&telling)
                         : of_passive         ? _("Always")
                                              : _("While it lasts");
  /* Translators: when an effect runs, and what it does. */
  return g_strdup_printf(C_("effect", "%s: %s"), occasion, action_words(&telling, kind));
}
