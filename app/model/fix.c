/* The ways to mend a problem in one step. */
#include "base/number.h"
#include "model/cell-checks-private.h"
#include "model/diagnosis-private.h"
#include "model/history-private.h"
#include "model/name-uses-private.h"
#include "model/rename.h"
#include "model/usual-form.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct Fix Fix;
struct Fix {
  char *label, *text;
  void (*apply)(MsEdit *edit, const MsProblem *problem, const Fix *fix);
};

static void clear_fix(Fix *fix) {
  g_free(fix->label);
  g_free(fix->text);
}

static void offer(GArray *fixes, Fix fix) {
  g_array_append_val(fixes, fix);
}

static void set_text(MsEdit *edit, const MsProblem *problem, const Fix *fix) {
  if (problem->row == MS_NO_ROW)
    ms_edit_set_or_default(edit, problem->column, problem->row, fix->text);
  else
    ms_edit_type(edit, problem->column, problem->row, fix->text);
}

static void add_named_row(MsEdit *edit, const MsProblem *problem, const Fix *fix) {
  MsTable *table = ms_column_target(problem->column);
  MsRow row = ms_edit_insert_rows(edit, table, ms_table_n_stored_rows(table), 1);
  ms_edit_set(edit, table->roles[MS_ROLE_NAME], row, fix->text);
}

/* Shares `total` out in proportion to `weights`, in multiples of 1 / `parts`. False when that would
 * miss the total or round a weight away. */
static bool share_out(const double *weights, guint count, double factor, double parts,
                      double *shares) {
  double sum = 0;
  double given = 0;
  bool fair = true;
  for (guint i = 0; i < count; i++) {
    sum += weights[i];
    double reached = ms_number_round(sum * factor * parts);
    shares[i] = (reached - given) / parts;
    given = reached;
    fair &= fabs(shares[i] - weights[i] * factor) <= weights[i] * factor * 0.05;
  }
  return fair && ms_number_tidy(sum * factor * parts) == given;
}

static void scale_weights(MsEdit *edit, const MsProblem *problem, const Fix *fix) {
  MsColumn *column = ms_builtin_column(ms_edit_document(edit), MS_TABLE_SLOTS, "weight");
  double factor = ms_cell_value(problem->column, problem->row).number /
                  ms_check_sum_weights(problem->column->table, problem->row);
  guint count = 0;
  const MsRow *owned = ms_table_owned_rows(column->table, problem->row, &count);
  g_autofree MsRow *slots = g_memdup2(owned, count * sizeof *owned);
  g_autofree double *weights = g_new(double, count);
  g_autofree double *shares = g_new0(double, count);
  for (guint i = 0; i < count; i++)
    weights[i] = ms_cell_value(column, slots[i]).number;
  /* Whole numbers where they keep the proportions, else as few decimals as do. */
  for (gint64 parts = 1; parts <= 10000000000; parts *= 10)
    if (share_out(weights, count, factor, (double)parts, shares))
      break;
  for (guint i = 0; i < count; i++) {
    char text[MS_NUMBER_TEXT_SIZE];
    ms_edit_set(edit, column, slots[i], ms_number_format(shares[i], text));
  }
}

static void offer_for_weights(GArray *fixes, const MsProblem *problem) {
  const MsColumn *weights =
      ms_builtin_column(problem->column->table->document, MS_TABLE_SLOTS, "weight");
  double sum = ms_check_sum_weights(problem->column->table, problem->row);
  guint count = 0;
  const MsRow *slots = ms_table_owned_rows(weights->table, problem->row, &count);
  bool scalable = sum > 0;
  for (guint i = 0; i < count; i++)
    scalable &= !ms_cell_source(weights, slots[i]).formula;

  g_autofree char *total = ms_value_dup_text(ms_cell_value(problem->column, problem->row));
  char text[MS_NUMBER_TEXT_SIZE];
  ms_number_format(sum, text);
  if (scalable)
    offer(fixes, (Fix){g_strdup_printf(_("Scale Weights to %s"), total), NULL, scale_weights});
  offer(fixes, (Fix){g_strdup_printf(_("Make the Total %s"), text), g_strdup(text), set_text});
}

static void offer_names(GArray *fixes, const MsProblem *problem) {
  const MsTable *table = problem->column->table;
  const char *name = ms_row_name(table, problem->row);
  g_autoptr(GHashTable) lost_names = ms_history_dup_lost_names(table);
  const char *lost = g_hash_table_lookup(lost_names, GUINT_TO_POINTER(problem->row));
  if (lost)
    offer(fixes, (Fix){g_strdup_printf(_("Call It “%s” Again"), lost), g_strdup(lost), set_text});
  char *text = ms_table_dup_free_name(table, name ? name : _("unnamed"));
  offer(fixes, (Fix){g_strdup_printf(_("Call It “%s”"), text), text, set_text});
}

static void offer_sides(GArray *fixes, const char *text) {
  char *ours = NULL;
  char *theirs = NULL;
  ms_conflict_split(text, &ours, &theirs);
  offer(fixes, (Fix){g_strdup(_("Keep Ours")), ours, set_text});
  offer(fixes, (Fix){g_strdup(_("Take Theirs")), theirs, set_text});
}

/* The cell's text with the suggestion in place of the unknown name; NULL if it is not there. */
static char *dup_corrected(const MsColumn *column, const MsDiagnosis *diagnosis) {
  const MsFault *fault = &diagnosis->fault;
  if (fault->kind == MS_FAULT_NONE)
    return ms_text_dup_renamed(column, diagnosis->text, diagnosis->unknown, diagnosis->suggestion);
  GString *text = g_string_new_len(diagnosis->text, fault->start);
  if (fault->kind == MS_FAULT_UNKNOWN_TABLE || diagnosis->text[fault->start] == '"')
    ms_formula_append_text(text, diagnosis->suggestion);
  else if (g_strv_contains((const char *[]){"inherited", "none", NULL}, diagnosis->suggestion))
    g_string_append(text, diagnosis->suggestion);
  else
    ms_formula_append_name(text, diagnosis->suggestion);
  g_string_append(text, diagnosis->text + fault->end);
  return g_string_free(text, FALSE);
}

static bool parses_as(MsType type, const char *text) {
  g_autoptr(MsPool) pool = ms_pool_new();
  return ms_type_parse(type, text, pool).kind != MS_VALUE_ERROR;
}

/* How this type writes a span such as "2-4" or "2~4", or dice; NULL for any other text. */
static char *dup_respelt(MsType type, const char *text) {
  g_autofree char *span = ms_span_dup_dotted(text);
  if (type == MS_TYPE_ROLL || type == MS_TYPE_BAND)
    return span && parses_as(type, span) ? g_steal_pointer(&span) : NULL;
  const char *roll = span && parses_as(MS_TYPE_ROLL, span) ? span : text;
  return ms_type_is_numeric(type) && parses_as(MS_TYPE_ROLL, roll)
             ? g_strdup_printf("=roll(\"%s\")", roll)
             : NULL;
}

static void offer_for_text(GArray *fixes, const MsProblem *problem) {
  const MsColumn *column = problem->column;
  MsDiagnosis diagnosis = ms_diagnose(problem);
  if (diagnosis.holder != problem->row)
    return;
  if (problem->code == MS_PROBLEM_CONFLICT)
    offer_sides(fixes, diagnosis.text);
  if (problem->code == MS_PROBLEM_OUT_OF_RANGE && !diagnosis.computed &&
      ms_type_is_numeric(column->spec->type)) {
    bool low = ms_value_extent(diagnosis.value).low < column->resolved.bounds.low;
    const char *bound = low ? column->spec->min : column->spec->max;
    offer(fixes, (Fix){g_strdup_printf(_("Use %s"), bound), g_strdup(bound), set_text});
  }
  g_autofree char *unknown = g_strdup(diagnosis.unknown);
  g_autofree char *suggestion = g_strdup(diagnosis.suggestion);
  char *corrected = suggestion ? dup_corrected(column, &diagnosis) : NULL;
  if (corrected)
    offer(fixes, (Fix){g_strdup_printf(_("Use “%s”"), suggestion), corrected, set_text});
  if (problem->code == MS_PROBLEM_UNKNOWN_REFERENCE && unknown && !diagnosis.is_several)
    offer(fixes,
          (Fix){g_strdup_printf(_("Create “%s”"), unknown), g_strdup(unknown), add_named_row});
  char *respelt = problem->code == MS_PROBLEM_BAD_VALUE && !diagnosis.computed && diagnosis.text
                      ? dup_respelt(column->spec->type, diagnosis.text)
                      : NULL;
  if (respelt)
    offer(fixes, (Fix){g_strdup_printf(_("Use %s"), respelt), respelt, set_text});
}

static const MsTableKind UNITS[] = {MS_TABLE_BREEDS, MS_TABLE_PLAYERS};

static void give_units_stat(MsEdit *edit, const MsProblem *problem, const Fix *fix) {
  for (guint i = 0; i < G_N_ELEMENTS(UNITS); i++) {
    MsTable *units = ms_document_table(ms_edit_document(edit), UNITS[i]);
    MsColumn *column = ms_table_find_column(units, fix->text);
    MsColumnSpec spec = column ? *column->spec : (MsColumnSpec){fix->text, MS_TYPE_NUMBER};
    if (spec.default_text)
      continue;
    spec.default_text = "0";
    if (column)
      ms_edit_change_column(edit, column, &spec);
    else
      ms_edit_add_column(edit, units, &spec);
  }
}

/* Only for numbers of the user's that may be 0. */
static void offer_stat(GArray *fixes, MsDocument *document, const char *name) {
  bool is_new = false;
  for (guint i = 0; i < G_N_ELEMENTS(UNITS); i++) {
    const MsTable *units = ms_document_table(document, UNITS[i]);
    const MsColumn *column = ms_table_find_column(units, name);
    if (column ? !column->is_users || !ms_type_is_numeric(column->spec->type) ||
                     column->resolved.bounds.low > 0 || column->resolved.bounds.high < 0
               : !ms_table_check_column_name(units, NULL, name, NULL))
      return;
    is_new |= !column;
  }
  offer(fixes, (Fix){is_new ? g_strdup_printf(_("Add Column “%s”"), name)
                            : g_strdup(_("Make the Default 0")),
                     g_strdup(name), give_units_stat});
}

static void spawn_all_slots(MsEdit *edit, const MsProblem *problem, const Fix *fix) {
  const MsColumn *owner = problem->column->table->roles[MS_ROLE_OWNER];
  ms_edit_set(edit, ms_table_builtin_column(ms_column_target(owner), "pick"),
              ms_cell_value(owner, problem->row).index, "all");
}

static void offer_correction(GArray *fixes, const MsProblem *problem) {
  g_auto(MsExplanation) explanation = ms_problem_explain(problem);
  if (explanation.corrected)
    offer(fixes, (Fix){g_strdup_printf(_("Use “%s”"), explanation.suggestion),
                       g_steal_pointer(&explanation.corrected), set_text});
  if (explanation.stat)
    offer_stat(fixes, problem->column->table->document, explanation.stat);
}

static GArray *find_fixes(const MsProblem *problem) {
  GArray *fixes = g_array_new(FALSE, FALSE, sizeof(Fix));
  g_array_set_clear_func(fixes, (GDestroyNotify)clear_fix);
  ms_checks_run(problem->column->table->document);
  bool is_name = problem->column->spec->role == MS_ROLE_NAME;
  if (problem->code == MS_PROBLEM_WEIGHT_TOTAL)
    offer_for_weights(fixes, problem);
  else if (problem->code == MS_PROBLEM_DUPLICATE_NAME ||
           (problem->code == MS_PROBLEM_MISSING_VALUE && is_name))
    offer_names(fixes, problem);
  else if (ms_problem_is_about_pick(problem))
    offer(fixes, (Fix){g_strdup(_("Spawn All Slots")), NULL, spawn_all_slots});
  else if (problem->code == MS_PROBLEM_PARENT_CYCLE)
    offer(fixes, (Fix){g_strdup(_("Clear This Parent")), NULL, set_text});
  else if (problem->row == MS_NO_ROW || ms_resolved_state(problem->column, problem->row).problem)
    offer_for_text(fixes, problem);
  else
    offer_correction(fixes, problem);
  return fixes;
}

GStrv ms_problem_dup_fixes(const MsProblem *problem) {
  g_autoptr(GArray) fixes = find_fixes(problem);
  g_autoptr(GStrvBuilder) labels = g_strv_builder_new();
  for (guint i = 0; i < fixes->len; i++)
    g_strv_builder_add(labels, g_array_index(fixes, Fix, i).label);
  return g_strv_builder_end(labels);
}

void ms_edit_fix(MsEdit *edit, const MsProblem *problem, guint fix) {
  /* The list that `problem` may point into does not survive the first change. */
  MsProblem kept = *problem;
  g_autoptr(GArray) fixes = find_fixes(&kept);
  g_return_if_fail(fix < fixes->len);
  g_array_index(fixes, Fix, fix).apply(edit, &kept, &g_array_index(fixes, Fix, fix));
}
