/* The off-target warnings that whoever runs fights hands in. */
#include "model/document-private.h"

static guint hash_finding(gconstpointer key) {
  const MsFinding *finding = key;
  return g_direct_hash(finding->column) + finding->row;
}

static gboolean same_cell(gconstpointer first, gconstpointer second) {
  const MsFinding *a = first, *b = second;
  return a->column == b->column && a->row == b->row;
}

static void free_finding(MsFinding *finding) {
  g_free((char *)finding->message);
  g_free(finding);
}

void ms_document_set_findings(MsDocument *document, const MsFinding *findings, guint count) {
  MsResolvedDocument *resolved = &document->resolved;
  g_clear_pointer(&resolved->findings, g_hash_table_unref);
  resolved->findings =
      g_hash_table_new_full(hash_finding, same_cell, (GDestroyNotify)free_finding, NULL);
  for (guint i = count; i-- > 0;) {
    MsFinding kept = {findings[i].column, findings[i].row, g_strdup(findings[i].message)};
    g_hash_table_add(resolved->findings, g_memdup2(&kept, sizeof kept));
  }
  ms_checks_forget_findings(resolved->checks);
  g_clear_pointer(&resolved->problems, g_array_unref);
  ms_document_emit_findings_changed(document);
}

void ms_findings_flag(MsDocument *document, GArray *flagged) {
  GHashTableIter findings;
  gpointer key = NULL;
  if (!document->resolved.findings)
    return;
  g_hash_table_iter_init(&findings, document->resolved.findings);
  while (g_hash_table_iter_next(&findings, &key, NULL)) {
    const MsFinding *finding = key;
    MsProblem problem = {finding->column, finding->row, MS_PROBLEM_OFF_TARGET};
    if (finding->column->exists && ms_row_exists(finding->column->table, finding->row))
      g_array_append_val(flagged, problem);
  }
}

MsProblem ms_row_missed_target(const MsTable *table, MsRow row) {
  GHashTable *findings = table->document->resolved.findings;
  for (guint i = 0; findings && i < ms_table_n_columns(table); i++)
    if (g_hash_table_contains(findings, &(MsFinding){ms_table_column(table, i), row}))
      return (MsProblem){ms_table_column(table, i), row, MS_PROBLEM_OFF_TARGET};
  return (MsProblem){0};
}

const char *ms_finding_message(const MsProblem *problem) {
  GHashTable *findings = problem->column->table->document->resolved.findings;
  const MsFinding *finding =
      findings ? g_hash_table_lookup(findings, &(MsFinding){problem->column, problem->row}) : NULL;
  return finding ? finding->message : "";
}
