/* Problems in words. */
#include "base/number.h"
#include "base/numeral.h"
#include "model/cell-checks-private.h"
#include "model/diagnosis-private.h"

#include <glib/gi18n.h>

enum { MAX_QUOTED_CHARACTERS = 60, MAX_NAMED_IN_CIRCLE = 12 };

static char *dup_excerpt(const char *text) {
  if (g_utf8_strlen(text, -1) <= MAX_QUOTED_CHARACTERS)
    return g_strdelimit(g_strdup(text), "\r\n", ' ');
  g_autofree char *start = g_utf8_substring(text, 0, MAX_QUOTED_CHARACTERS);
  return g_strdelimit(g_strconcat(start, "…", NULL), "\r\n", ' ');
}

static char *dup_shown_value(const MsDiagnosis *diagnosis) {
  g_autofree char *value = ms_value_dup_text(diagnosis->value);
  return dup_excerpt(diagnosis->computed ? value : diagnosis->text);
}

static char *dup_bad_value(const MsColumn *column, const MsDiagnosis *diagnosis) {
  const MsColumnSpec *spec = column->spec;
  g_autofree char *shown =
      diagnosis->unknown ? dup_excerpt(diagnosis->unknown) : dup_shown_value(diagnosis);
  if (ms_word_is_error(shown))
    return g_strdup_printf(_("“%s” is a spreadsheet’s error, not a value."), shown);
  if (spec->role == MS_ROLE_NAME)
    return g_strdup(_("A name cannot hold “;”, which separates the items of a list."));
  if (diagnosis->unknown && column->resolved.target)
    return g_strdup_printf(_("“%s” is abstract, so it can only be a parent."), shown);
  if (diagnosis->unknown && spec->words && column->table->kind == MS_TABLE_TRANSITIONS)
    return g_strdup_printf(_("“%s” is not a known fact."), shown);
  if (diagnosis->unknown) {
    g_autofree char *choices = g_strjoinv(", ", (char **)column->resolved.choices);
    return g_strdup_printf(_("“%s” is not one of: %s."), shown, choices);
  }
  if (diagnosis->computed)
    return g_strdup_printf(_("The formula gives “%s”, which is not %s."), shown,
                           ms_type_describe(spec->type));
  if (ms_type_is_numeric(spec->type) &&
      g_regex_match_simple("^\\s*[-+]?\\d+,\\d+\\s*$", diagnosis->text, 0, 0))
    return g_strdup_printf(
        _("“%s” is not %s. Write decimals with a point, and thousands without a comma."), shown,
        ms_type_describe(spec->type));
  return g_strdup_printf(_("“%s” is not %s."), shown, ms_type_describe(spec->type));
}

static char *dup_out_of_range(const MsColumn *column, const MsDiagnosis *diagnosis) {
  if (column->spec->role == MS_ROLE_PARENT)
    return g_strdup(_("A row can have at most 100 ancestors."));
  g_autofree char *shown = dup_shown_value(diagnosis);
  if (ms_value_extent(diagnosis->value).low < column->resolved.bounds.low)
    return g_strdup_printf(_("%s is below the minimum, %s."), shown, column->spec->min);
  return g_strdup_printf(_("%s is above the maximum, %s."), shown, column->spec->max);
}

static char *dup_unknown_reference(const MsColumn *column, const MsDiagnosis *diagnosis) {
  if (!column->resolved.target)
    return g_strdup_printf(_("This column points to “%s”, which is not a table with names."),
                           column->spec->of);
  g_autofree char *shown = dup_excerpt(diagnosis->unknown ? diagnosis->unknown : "");
  return g_strdup_printf(_("There is no “%s” in %s."), shown, column->resolved.target->name);
}

/* Adds a name to "a → b → ", and says whether there is room for more. */
static bool extend_circle(GString *circle, const char *name, guint count) {
  g_string_append_printf(circle, "%s → ", count < MAX_NAMED_IN_CIRCLE ? name : "…");
  return count < MAX_NAMED_IN_CIRCLE;
}

static char *dup_parent_cycle(const MsProblem *problem) {
  const MsTable *table = problem->column->table;
  g_autoptr(GString) circle = g_string_new(NULL);
  MsRow row = problem->row;
  for (guint count = 0; extend_circle(circle, ms_row_name(table, row), count); count++) {
    row = ms_resolved_value(problem->column, row).index;
    if (row == problem->row)
      break;
  }
  return g_strdup_printf(_("These rows inherit from each other in a circle: %s%s."), circle->str,
                         ms_row_name(table, problem->row));
}

static MsPlace next_in_circle(MsPlace cell) {
  return ms_compute_failure(cell.column, cell.row).input;
}

static char *dup_cell_label(MsPlace cell, bool with_row) {
  g_autofree char *row = with_row ? ms_row_dup_label(cell.table, cell.row) : NULL;
  /* Translators: a column, a row and a table. */
  return row ? g_strdup_printf(_("%s of “%s” in %s"), cell.column->spec->name, row,
                               cell.table->name)
             : g_strdup(cell.column->spec->name);
}

static char *dup_formula_cycle(const MsProblem *problem) {
  MsPlace cells[MAX_NAMED_IN_CIRCLE + 1] = {
      {problem->column->table, problem->column, problem->row}};
  guint length = 1;
  bool leaves_row = false;
  for (; length < G_N_ELEMENTS(cells); length++) {
    MsPlace next = cells[length] = next_in_circle(cells[length - 1]);
    if (!next.column || next.row >= MS_LOST_PARENT ||
        (next.column == problem->column && next.row == problem->row))
      break;
    leaves_row |= next.table != cells->table || next.row != problem->row;
  }
  g_autoptr(GString) circle = g_string_new(NULL);
  for (guint i = 0; i < length; i++) {
    g_autofree char *label = dup_cell_label(cells[i], leaves_row);
    extend_circle(circle, label, i);
  }
  g_autofree char *first = dup_cell_label(cells[0], leaves_row);
  if (leaves_row)
    return g_strdup_printf(_("These formulas need each other in a circle: %s%s."), circle->str,
                           first);
  return g_strdup_printf(_("These formulas need each other in a circle: %s%s. To build on the "
                           "parent’s value, write “inherited”."),
                         circle->str, first);
}

static char *dup_conflict(const char *text) {
  g_autofree char *ours = NULL;
  g_autofree char *theirs = NULL;
  ms_conflict_split(text, &ours, &theirs);
  g_autofree char *shown_ours = dup_excerpt(ours);
  g_autofree char *shown_theirs = dup_excerpt(theirs);
  return g_strdup_printf(_("Both sides of a merge changed this cell: ours is “%s”, theirs “%s”."),
                         shown_ours, shown_theirs);
}

static char *dup_cell_message(const MsProblem *problem, const MsDiagnosis *diagnosis) {
  const MsColumn *column = problem->column;
  const MsTable *table = column->table;
  switch (problem->code) {
  case MS_PROBLEM_BAD_VALUE:
    return dup_bad_value(column, diagnosis);
  case MS_PROBLEM_OUT_OF_RANGE:
    return dup_out_of_range(column, diagnosis);
  case MS_PROBLEM_DUPLICATE_NAME: {
    const char *name = ms_row_name(table, problem->row);
    return g_strdup_printf(_("Row %u is already called “%s”."),
                           ms_row_position(table, ms_resolved_find_row(table, name)) + 1, name);
  }
  case MS_PROBLEM_UNKNOWN_REFERENCE:
    return dup_unknown_reference(column, diagnosis);
  case MS_PROBLEM_PARENT_CYCLE:
    return dup_parent_cycle(problem);
  case MS_PROBLEM_FORMULA_CYCLE:
    return dup_formula_cycle(problem);
  case MS_PROBLEM_CONFLICT:
    return dup_conflict(diagnosis->text);
  default:
    return column->spec->role == MS_ROLE_NAME
               ? g_strdup(_("This row needs a name."))
               : ms_fault_dup_message(&diagnosis->fault, diagnosis->text);
  }
}

static char *dup_weight_total(const MsProblem *problem) {
  char sum[MS_NUMBER_TEXT_SIZE];
  g_autofree char *total = ms_value_dup_text(ms_resolved_value(problem->column, problem->row));
  ms_number_format(ms_check_sum_weights(problem->column->table, problem->row), sum);
  return g_strdup_printf(
      _("The weights of its slots add up to %s, not %s. For free weights, type =none in total."),
      sum, total);
}

static void append_suggestion(GString *message, const char *suggestion) {
  if (!suggestion)
    return;
  g_string_append_c(message, ' ');
  g_string_append_printf(message, _("Did you mean “%s”?"), suggestion);
}

bool ms_problem_is_about_pick(const MsProblem *problem) {
  const MsTable *table = problem->column->table;
  return table->kind == MS_TABLE_SLOTS &&
         (problem->code == MS_PROBLEM_IGNORED_VALUE ||
          (problem->code == MS_PROBLEM_MISSING_VALUE && problem->row != MS_NO_ROW &&
           !ms_resolved_state(problem->column, problem->row).problem &&
           problem->column == ms_table_builtin_column(table, "weight")));
}

static char *dup_flag_message(const MsProblem *problem) {
  g_auto(MsExplanation) explanation = ms_problem_explain(problem);
  if (explanation.message) {
    GString *message = g_string_new(explanation.message);
    append_suggestion(message, explanation.suggestion);
    return g_string_free(message, FALSE);
  }
  const MsColumnSpec *spec = problem->column->spec;
  MsValue value = ms_resolved_value(problem->column, problem->row);
  switch (problem->code) {
  case MS_PROBLEM_MISSING_VALUE:
    return ms_problem_is_about_pick(problem)
               ? g_strdup(_(
                     "Its encounter draws one slot by weight. Give each a weight, or set the encounter’s pick to all."))
               : g_strdup_printf(_("This row needs a value for “%s”."), spec->name);
  case MS_PROBLEM_IGNORED_VALUE:
    return g_strdup(_(
        "Its encounter draws only one slot, so it has no waves. Set the encounter’s pick to all."));
  case MS_PROBLEM_OUT_OF_RANGE:
    return spec->positive_if
               ? g_strdup_printf(_("In this row, “%s” must be above 0."), spec->name)
               : g_strdup(_("This points to a step that is missing or comes later. A step can only "
                            "be placed from an earlier one of its pattern."));
  case MS_PROBLEM_WEIGHT_TOTAL:
    return dup_weight_total(problem);
  case MS_PROBLEM_CANNOT_FIGHT:
    return g_strdup(spec->role == MS_ROLE_NAME
                        ? _("This encounter has no slot that can spawn, so it cannot be fought.")
                        : _("It needs at least 1 hp to fight."));
  case MS_PROBLEM_SPAWN_CYCLE:
    return g_strdup_printf(
        _("The death of “%s” leads back to this passive, so the spawning never ends."), value.text);
  case MS_PROBLEM_NO_COOLDOWN:
    return g_strdup(_("Without a cooldown, this skill strikes 60 times a second. Type one, or 0 if "
                      "you mean that."));
  case MS_PROBLEM_NEGATIVE_HITS:
    return g_strdup(_(
        "This skill’s hits can only be negative. A negative hit counts as 0, so it neither hurts nor heals."));
  case MS_PROBLEM_UNREACHABLE_STATE:
    return g_strdup_printf(_("No transition of this behaviour leads to “%s”."), value.text);
  default:
    return g_strdup(ms_finding_message(problem));
  }
}

char *ms_problem_dup_message(const MsProblem *problem) {
  const MsColumn *column = problem->column;
  ms_checks_run(column->table->document);
  if (problem->row != MS_NO_ROW && !ms_resolved_state(column, problem->row).problem)
    return dup_flag_message(problem);

  MsDiagnosis diagnosis = ms_diagnose(problem);
  g_autofree char *suggestion = g_strdup(diagnosis.suggestion);
  if (diagnosis.unknown_part)
    diagnosis.unknown = diagnosis.unknown_part;
  g_autofree char *sentence = dup_cell_message(problem, &diagnosis);
  GString *message = g_string_new(sentence);
  if (diagnosis.unknown_part)
    g_string_append_printf(message, " %s", _("Also, the items of a list are separated by “;”."));
  else
    append_suggestion(message, suggestion);
  if (diagnosis.computed && diagnosis.holder != problem->row) {
    g_string_append_c(message, ' ');
    if (diagnosis.holder == MS_NO_ROW)
      g_string_append(message, _("The formula is the column’s default."));
    else
      g_string_append_printf(message, _("The formula comes from “%s”."),
                             ms_row_name(column->table, diagnosis.holder));
  }
  return g_string_free(message, FALSE);
}

/* With the number that the owner's panel shows for the row. NULL without an owner. */
static char *dup_place_in_owner(const MsTable *table, MsRow row) {
  const MsColumn *owners = table->roles[MS_ROLE_OWNER];
  if (!owners)
    return NULL;
  guint number = ms_row_number_in_owner(table, row);
  if (number == 0 || number == ms_row_position(table, row) + 1)
    return g_strdup(ms_cell_text(owners, row));
  /* Translators: a slot's place in its encounter, as in "slots, row 7 (row 2 of crypt)". */
  return g_strdup_printf(_("row %u of %s"), number, ms_cell_value(owners, row).text);
}

char *ms_problem_dup_place(const MsProblem *problem) {
  const MsTable *table = problem->column->table;
  const char *column = problem->column->spec->name;
  if (problem->row == MS_NO_ROW)
    return g_strdup_printf(_("%s, column %s"), table->name, column);
  guint number = ms_row_position(table, problem->row) + 1;
  const char *name = ms_row_name(table, problem->row);
  g_autofree char *in_owner = name ? NULL : dup_place_in_owner(table, problem->row);
  if (!name)
    name = in_owner;
  return name ? g_strdup_printf(_("%s, row %u (%s), %s"), table->name, number, name, column)
              : g_strdup_printf(_("%s, row %u, %s"), table->name, number, column);
}
