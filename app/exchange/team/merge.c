#include "base/name.h"
#include "exchange/plan/kept-file.h"
#include "exchange/team/merge-table-private.h"
#include "model/former-names.h"
#include "model/new-builtins.h"
#include "store/reused-names.h"

void ms_merger_conflict(MsMerger *merger, MsColumn *column, MsRow row, const char *ours,
                        const char *theirs) {
  g_autofree char *both = ms_conflict_dup_text(ours, theirs);
  ms_edit_set(merger->edit, column, row, both);
  merger->n_conflicts++;
}

void ms_merger_contest(MsMerger *merger, MsTable *table, MsRow row, MsVersion side_with_row) {
  MsColumn *key = ms_table_key_column(table);
  const char *text = ms_cell_text(key, row);
  if (text && ms_column_spec(key)->role == MS_ROLE_NAME)
    g_hash_table_add(merger->contested, g_strconcat(ms_table_name(table), ";", text, NULL));
  ms_merger_conflict(merger, key, row, side_with_row == MS_OURS ? text : NULL,
                     side_with_row == MS_THEIRS ? text : NULL);
}

static void merge_table(MsTableMerge merge) {
  merge.columns = g_array_new(FALSE, FALSE, sizeof(MsColumnVersions));
  void (*const stages[])(MsTableMerge *) = {ms_merge_columns, ms_merge_rows,
                                            ms_merge_cells,   ms_merge_colors,
                                            ms_merge_order,   ms_merge_step_numbers};
  for (gsize i = 0; i < G_N_ELEMENTS(stages) && !ms_edit_error(merge.merger->edit); i++)
    stages[i](&merge);
  g_array_unref(merge.columns);
  g_free(merge.rows);
  for (MsVersion version = 0; version < MS_N_VERSIONS; version++)
    g_free(merge.result_rows[version]);
}

/* The first row that a side added or changed, as a row of its table. Failing that, if it changed
 * the columns, its first row. */
static MsRow find_work(const MsTablePair *pair) {
  guint n_rows = ms_table_n_rows(pair->new_table);
  for (guint i = 0; i < n_rows; i++) {
    MsRow row = ms_table_row(pair->new_table, i), base_row = pair->rows->old_rows[row];
    if (base_row == MS_NO_ROW || ms_pair_changes_row(pair, base_row))
      return row;
  }
  for (guint c = 0; n_rows > 0 && c < ms_table_n_columns(pair->new_table); c++)
    if (!pair->old_columns[c] ||
        !ms_specs_agree(ms_column_spec(pair->old_columns[c]),
                        ms_column_spec(ms_table_column(pair->new_table, c))))
      return ms_table_row(pair->new_table, 0);
  return MS_NO_ROW;
}

/* Brings in a table that has no base, merging it with ours of that name if there is one. */
static MsTable *adopt_table(MsMerger *merger, MsDocument *ours, const MsTable *theirs) {
  const char *name = ms_table_name(theirs);
  MsTable *result = ms_document_find_twin(ms_edit_document(merger->edit), theirs);
  const MsTable *our_table = result ? ms_document_find_twin(ours, theirs) : NULL;
  if (!result)
    result = ms_edit_add_table(merger->edit, name);
  if (result)
    merge_table((MsTableMerge){merger, result, {NULL, our_table, theirs}});
  return result;
}

static void merge_base_table(MsMerger *merger, MsDocument *our_document, const MsTablePair *ours,
                             const MsTablePair *theirs) {
  MsTable *result = ours->new_table
                        ? ms_document_find_twin(ms_edit_document(merger->edit), ours->new_table)
                        : NULL;
  if (result && theirs->new_table) {
    const char *names[] = {ms_table_name(ours->old_table), ms_table_name(ours->new_table),
                           ms_table_name(theirs->new_table)};
    ms_merger_rename(merger, (MsPlace){result, NULL, MS_NO_ROW}, names);
    merge_table((MsTableMerge){merger,
                               result,
                               {ours->old_table, ours->new_table, theirs->new_table},
                               {NULL, ours, theirs}});
  } else if (result) {
    MsRow work = find_work(ours);
    if (work == MS_NO_ROW)
      ms_edit_delete_table(merger->edit, result);
    else
      ms_merger_contest(merger, result, work, MS_OURS);
  } else if (theirs->new_table && find_work(theirs) != MS_NO_ROW) {
    result = adopt_table(merger, our_document, theirs->new_table);
    guint position = ms_row_position(theirs->new_table, find_work(theirs));
    if (result && position < ms_table_n_rows(result))
      ms_merger_contest(merger, result, ms_table_row(result, position), MS_THEIRS);
  }
}

static void merge_tables(MsMerger *merger, MsDocument *base, MsDocument *ours,
                         const GPtrArray *our_pairs, const GPtrArray *their_pairs) {
  /* The user's go first, since one of them may give its name back to a built-in table. */
  for (guint t = 0, count = ms_document_n_tables(base); t < count; t++) {
    const MsTable *table = ms_document_table(base, (t + MS_TABLE_USER) % count);
    merge_base_table(merger, ours, ms_find_pair(our_pairs, table),
                     ms_find_pair(their_pairs, table));
  }
  for (guint t = 0; t < their_pairs->len; t++) {
    const MsTablePair *pair = their_pairs->pdata[t];
    if (!pair->old_table)
      adopt_table(merger, ours, pair->new_table);
  }
}

static bool same_bytes(GBytes *a, GBytes *b) {
  return a && b ? g_bytes_equal(a, b) : a == b;
}

/* Attachments are the files that imports came from, so where both sides imported, ours stays. */
static void merge_attachments(MsEdit *edit, MsDocument *listed, MsDocument *const *versions) {
  g_auto(GStrv) names = ms_document_dup_attachment_names(listed);
  for (char **name = names; *name; name++) {
    GBytes *base = ms_document_attachment(versions[MS_BASE], *name);
    GBytes *theirs = ms_document_attachment(versions[MS_THEIRS], *name);
    if (!same_bytes(base, theirs) &&
        same_bytes(base, ms_document_attachment(versions[MS_OURS], *name)))
      ms_edit_attach(edit, *name, theirs);
  }
}

static char *dup_attached_text(MsDocument *document, const char *name) {
  GBytes *bytes = ms_document_attachment(document, name);
  gsize size = bytes ? g_bytes_get_size(bytes) : 0;
  return g_strndup(size > 0 ? g_bytes_get_data(bytes, NULL) : "", size);
}

/* This attachment is a list that only grows, so the lines that they added follow ours. */
static void merge_former_names(MsEdit *edit, MsDocument *const *versions) {
  const char *name = MS_FORMER_NAMES;
  g_autofree char *base = dup_attached_text(versions[MS_BASE], name);
  g_autofree char *ours = dup_attached_text(versions[MS_OURS], name);
  g_autofree char *theirs = dup_attached_text(versions[MS_THEIRS], name);
  if (!g_str_has_prefix(theirs, base) || g_str_has_prefix(ours, theirs))
    return;
  const char *added = theirs + strlen(g_str_has_prefix(theirs, ours) ? ours : base);
  g_autoptr(GBytes) both = g_string_free_to_bytes(g_string_append(g_string_new(ours), added));
  ms_edit_attach(edit, name, both);
}

/* Whether a rule with a built-in one's name is the user's own. */
static void merge_rule_owners(MsEdit *edit, MsDocument *base, MsDocument *theirs) {
  const MsTable *rules = ms_document_table(theirs, MS_TABLE_RULES);
  for (guint i = 0; i < ms_table_n_rows(rules); i++) {
    const char *name = ms_cell_text(ms_table_key_column(rules), ms_table_row(rules, i));
    if (ms_rule_is_users(theirs, name) != ms_rule_is_users(base, name))
      ms_edit_set_rule_users(edit, name, ms_rule_is_users(theirs, name));
  }
}

/* The names that seem to have passed to other rows in `side`, whose own references know of that. */
static MsReusedNames *dup_reused_names(const GPtrArray *pairs, MsDocument *side) {
  MsReusedNames *names = ms_reused_names_new();
  for (guint t = 0; t < pairs->len; t++) {
    const MsTablePair *pair = pairs->pdata[t];
    const MsColumn *name = pair->rows ? ms_table_key_column(pair->new_table) : NULL;
    for (MsRow old = 0; name && old < ms_table_row_limit(pair->old_table); old++)
      if (pair->rows->rivals[old] != MS_NO_ROW)
        ms_reused_names_add(names, ms_table_name(pair->new_table),
                            ms_cell_text(name, pair->rows->new_rows[old]),
                            ms_cell_text(name, pair->rows->rivals[old]));
  }
  ms_reused_names_trust(names, side);
  return names;
}

bool ms_merge(MsDocument *base, MsDocument *ours, MsDocument *theirs, MsMerge *merge,
              GError **error) {
  g_autoptr(MsDocument) result = ms_document_copy(ours);
  g_autoptr(GHashTable) contested =
      g_hash_table_new_full(ms_name_hash, ms_name_equal, g_free, NULL);
  g_autoptr(GArray) renames = g_array_new(FALSE, FALSE, sizeof(MsRename));
  MsMerger merger = {ms_edit_begin(result, ""), .contested = contested, .renames = renames};
  ms_edit_keep_step_numbers(merger.edit);
  g_autoptr(GPtrArray) our_pairs = ms_pair_tables(base, ours);
  g_autoptr(GPtrArray) their_pairs = ms_pair_tables(base, theirs);
  ms_pair_rows(our_pairs, true);
  ms_pair_rows(their_pairs, true);
  g_autoptr(MsReusedNames) reused_by_us = dup_reused_names(our_pairs, ours);
  g_autoptr(MsReusedNames) reused_by_them = dup_reused_names(their_pairs, theirs);
  merge_tables(&merger, base, ours, our_pairs, their_pairs);
  ms_merger_follow_renames(&merger);
  merge_rule_owners(merger.edit, base, theirs);
  MsDocument *const versions[] = {base, ours, theirs};
  merge_attachments(merger.edit, base, versions);
  merge_attachments(merger.edit, theirs, versions);
  /* Each side may have given one number to a different file. */
  ms_kept_files_add_missing(merger.edit, base, theirs);
  merge_former_names(merger.edit, versions);
  if (!ms_edit_commit(merger.edit, error))
    return false;
  merger.n_conflicts += ms_reused_names_question(reused_by_us, &result);
  merger.n_conflicts += ms_reused_names_question(reused_by_them, &result);
  *merge = (MsMerge){g_steal_pointer(&result), merger.n_conflicts};
  return true;
}

/* Tells a problem from others in a way that survives rows moving. */
static char *dup_signature(const MsProblem *problem) {
  const MsTable *table = ms_column_table(problem->column);
  const char *row =
      problem->row == MS_NO_ROW ? NULL : ms_cell_text(ms_table_key_column(table), problem->row);
  return g_strjoin(";", ms_problem_code_name(problem->code), ms_table_name(table),
                   ms_column_name(problem->column), row, NULL);
}

GArray *ms_merge_dup_new_errors(MsDocument *merged, MsDocument *ours, MsDocument *theirs) {
  GArray *errors = g_array_new(FALSE, FALSE, sizeof(MsProblem));
  MsProblems found = ms_document_problems(merged);
  g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint side = 0; found.n_errors > 0 && side < 2; side++) {
    MsProblems before = ms_document_problems(side ? theirs : ours);
    for (guint i = 0; i < before.n_errors; i++)
      g_hash_table_add(known, dup_signature(&before.items[i]));
  }
  for (guint i = 0; i < found.n_errors; i++) {
    g_autofree char *signature = dup_signature(&found.items[i]);
    if (found.items[i].code == MS_PROBLEM_CONFLICT || !g_hash_table_contains(known, signature))
      g_array_append_val(errors, found.items[i]);
  }
  return errors;
}
