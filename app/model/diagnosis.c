#include "model/diagnosis-private.h"

#include "base/name.h"
#include "model/known-names.h"

void ms_nearest_offer_rows(MsNearest *nearest, MsTable *table, const char *unknown,
                           bool abstract_too, MsRow except) {
  g_autoptr(GArray) rows = ms_table_dup_likenesses(table, unknown);
  for (guint i = 0; i < rows->len; i++) {
    MsRow row = g_array_index(rows, MsRow, i);
    const char *name = ms_row_name(table, row);
    if (name && row != except && (abstract_too || !ms_resolved_is_abstract(table, row)))
      ms_nearest_offer(nearest, name);
  }
}

static void offer_names(MsNearest *nearest, const MsColumn *column) {
  g_autoptr(GArray) names = ms_cell_dup_known_names(column, MS_NO_ROW);
  for (guint i = 0; i < names->len; i++)
    ms_nearest_offer(nearest, g_array_index(names, MsKnownName, i).name);
}

static void suggest_for_fault(const MsColumn *column, MsDiagnosis *diagnosis) {
  MsFaultKind kind = diagnosis->fault.kind;
  if (kind != MS_FAULT_UNKNOWN_NAME && kind != MS_FAULT_UNKNOWN_TABLE)
    return;
  diagnosis->unknown = diagnosis->fault.subject.text;
  g_autoptr(MsNearest) nearest = ms_nearest_new(diagnosis->unknown);
  const GPtrArray *tables = column->table->document->tables;
  if (kind == MS_FAULT_UNKNOWN_NAME)
    offer_names(nearest, column);
  for (guint i = 0; kind == MS_FAULT_UNKNOWN_TABLE && i < tables->len; i++)
    ms_nearest_offer(nearest, ms_table_name(tables->pdata[i]));
  diagnosis->suggestion = ms_nearest_result(nearest);
}

static void suggest_column_of_table(const MsColumn *column, const MsBinding *binding,
                                    MsDiagnosis *diagnosis) {
  if (binding->fault.kind != MS_FAULT_NO_COLUMN)
    return;
  guint count = 0;
  const MsMention *mention = ms_formula_mentions(binding->formula, &count);
  while (mention->start != binding->fault.start)
    mention++;
  const MsTable *table = ms_document_find_table(column->table->document, mention->context);
  g_autoptr(MsNearest) nearest = ms_nearest_new(mention->text);
  for (guint i = 0; i < ms_table_n_columns(table); i++)
    ms_nearest_offer(nearest, ms_column_name(ms_table_column(table, i)));
  diagnosis->unknown = mention->text;
  diagnosis->suggestion = ms_nearest_result(nearest);
}

static const char *first_unknown(const MsColumn *column, MsValue value) {
  MsValue admitted;
  if (value.kind == MS_VALUE_TEXT)
    return ms_admit_name(column, value.text, &admitted) ? value.text : NULL;
  for (guint i = 0; value.kind == MS_VALUE_LIST && i < value.list->length; i++)
    if (ms_admit_name(column, value.list->items[i], &admitted))
      return value.list->items[i];
  return NULL;
}

GStrv ms_text_dup_parts(const char *text) {
  g_auto(GStrv) parts = g_regex_split_simple("[,/+|\\n，、；]", text, 0, 0);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (char **part = parts; *part; part++)
    if (*g_strstrip(*part))
      g_strv_builder_add(names, *part);
  return g_strv_builder_end(names);
}

guint ms_column_count_known(const MsColumn *column, char **names) {
  guint count = 0;
  for (MsValue admitted; *names; names++)
    count += !ms_admit_name(column, *names, &admitted);
  return count;
}

static const char *find_nearest(const MsProblem *problem, const char *unknown) {
  const MsResolvedColumn *resolved = &problem->column->resolved;
  g_autoptr(MsNearest) nearest = ms_nearest_new(unknown);
  bool is_parent = problem->column->spec->role == MS_ROLE_PARENT;
  if (resolved->target && problem->code == MS_PROBLEM_UNKNOWN_REFERENCE)
    ms_nearest_offer_rows(nearest, resolved->target, unknown, problem->column->spec->names_abstract,
                          is_parent ? problem->row : MS_NO_ROW);
  for (guint i = 0; resolved->choices && resolved->choices[i]; i++)
    ms_nearest_offer(nearest, resolved->choices[i]);
  return ms_nearest_result(nearest);
}

static void suggest_for_value(const MsProblem *problem, MsDiagnosis *diagnosis) {
  const MsColumn *column = problem->column;
  if (!column->resolved.target && !column->resolved.choices)
    return;
  diagnosis->unknown = first_unknown(column, diagnosis->value);
  if (!diagnosis->unknown)
    return;
  const char *nearest = find_nearest(problem, diagnosis->unknown);
  g_auto(GStrv) parts = ms_text_dup_parts(diagnosis->unknown);
  guint n_parts = g_strv_length(parts), n_known = ms_column_count_known(column, parts);
  bool in_list = diagnosis->value.kind == MS_VALUE_LIST;
  /* A name may have a comma in it, so it takes more than that to make several. */
  bool several =
      in_list ? n_known > 0 || (!nearest && strchr(diagnosis->unknown, ',')) : n_known == n_parts;
  diagnosis->is_several = strchr(diagnosis->unknown, ';') || (n_parts > 1 && several);
  diagnosis->suggestion = nearest;
  if (!in_list || !diagnosis->is_several)
    return;
  MsPool *scratch = column->table->document->resolved.scratch;
  g_autofree char *list = g_strjoinv("; ", parts);
  diagnosis->suggestion = ms_pool_copy_text(scratch, list, strlen(list));
  MsValue admitted;
  for (char **part = parts; *part && !diagnosis->unknown_part; part++)
    if (ms_admit_name(column, *part, &admitted) == problem->code)
      diagnosis->unknown_part = ms_pool_copy_text(scratch, *part, strlen(*part));
}

MsDiagnosis ms_diagnose(const MsProblem *problem) {
  const MsColumn *column = problem->column;
  MsPool *scratch = column->table->document->resolved.scratch;
  ms_pool_reset(scratch);
  MsRow holder = ms_resolved_holder(column, problem->row);
  MsReading reading = ms_resolved_reading(column, holder);
  MsDiagnosis diagnosis = {ms_cell_source(column, problem->row).text, holder};

  if (reading.computed && problem->row != MS_NO_ROW) {
    MsFailure failure = ms_compute_failure(column, problem->row);
    /* Only a cell that came at the end of too long a chain succeeds when computed by itself. */
    if (!failure.binding) {
      diagnosis.fault.kind = MS_FAULT_TOO_DEEP;
      return diagnosis;
    }
    MsValue coerced = ms_type_coerce(column->spec->type, failure.unfit, scratch);
    diagnosis = (MsDiagnosis){failure.binding->text, failure.holder, true, failure.fault,
                              coerced.kind == MS_VALUE_ERROR ? failure.unfit : coerced};
  } else if (reading.binding) {
    diagnosis.fault = reading.binding->fault;
    suggest_column_of_table(column, reading.binding, &diagnosis);
  } else if (diagnosis.text) {
    diagnosis.value = ms_parse_for_column(column, diagnosis.text);
  }
  suggest_for_fault(column, &diagnosis);
  suggest_for_value(problem, &diagnosis);
  return diagnosis;
}
