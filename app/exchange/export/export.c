#include "exchange/export/export.h"

#include "base/name.h"
#include "exchange/export/export-drops.h"
#include "exchange/export/export-history.h"
#include "exchange/export/export-refusal.h"
#include "exchange/export/first-preset.h"
#include "exchange/export/preset.h"
#include "exchange/rpg-maker/game-files.h"
#include "model/new-builtins.h"
#include "model/problem.h"
#include "store/disk.h"
#include "store/source-sheet.h"
#include "store/source.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

extern const MsExportFormat ms_export_csv;

extern const MsExportFormat ms_export_unity;
extern const MsExportFormat ms_export_unreal;
extern const MsExportFormat ms_export_godot;
extern const MsExportFormat ms_export_csvutility;
extern const MsExportFormat ms_export_levels;

static const MsExportFormat *const FORMATS[] = {
    &ms_export_csv,
    &ms_export_json,
    &ms_export_source,
    &ms_export_original,
    &ms_export_xlsx,
    &ms_export_unity,
    &ms_export_unreal,
    &ms_export_godot,
    &ms_export_csvutility,
    &ms_export_levels,
    NULL,
};

const MsExportFormat *const *ms_export_formats(void) {
  return FORMATS;
}

const MsExportFormat *ms_export_find_format(const char *name, GError **error) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (const MsExportFormat *const *format = FORMATS; *format; format++) {
    if (ms_name_equal((*format)->name, name))
      return *format;
    g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "", (*format)->name);
  }
  g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("There is no format “%s”. The formats are: %s."),
              name, names->str);
  return NULL;
}

static bool is_project(const MsExportOptions *options, const char *path) {
  if (!options->project_path)
    return false;
  g_autofree char *project = ms_disk_dup_real_path(options->project_path);
  g_autofree char *real = ms_disk_dup_real_path(path);
  return g_str_equal(project, real);
}

static bool refuse_place(GError **error, const char *path, const char *cause) {
  g_set_error_literal(error, MS_ERROR, MS_ERROR_INVALID, cause);
  return ms_disk_blame(error, path);
}

static bool check_folder(const MsExportFormat *format, const char *folder,
                         const MsExportOptions *options, GError **error) {
  if (format == &ms_export_source ||
      (!ms_source_is_declared(folder) && !is_project(options, folder)))
    return true;
  return refuse_place(error, folder,
                      _("A project lives here, and an export would write over its formulas and "
                        "inheritance. Choose another folder."));
}

static bool check_spares_project(const MsStage *stage, const MsExportOptions *options,
                                 GError **error) {
  g_autoptr(GArray) files = ms_stage_dup_files(stage);
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *path =
        g_build_filename(ms_stage_folder(stage), g_array_index(files, MsStagedFile, i).name, NULL);
    if (is_project(options, path))
      return refuse_place(error, path,
                          _("The export would write over the project itself. Choose another "
                            "folder."));
  }
  return true;
}

static bool check_problems(MsDocument *document, GError **error) {
  guint n_errors = ms_document_problems(document).n_errors;
  if (n_errors > 0)
    g_set_error(error, MS_ERROR, MS_ERROR_DATA,
                ngettext("The project has %u error, so nothing was exported.",
                         "The project has %u errors, so nothing was exported.", n_errors),
                n_errors);
  return n_errors == 0;
}

/* The files of tables that are gone, unless someone has changed them. */
static void remove_stale_files(const MsManifest *manifest, const MsExportOptions *options,
                               MsStage *stage) {
  g_auto(GStrv) names = ms_manifest_dup_names(manifest);
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_build_filename(ms_stage_folder(stage), *name, NULL);
    if (!ms_stage_has(stage, *name) && !is_project(options, path) &&
        ms_manifest_standing(manifest, *name) == MS_FILE_OURS)
      ms_stage_remove(stage, *name);
  }
}

static MsExportSummary summarize(const MsStage *stage) {
  g_autoptr(GArray) files = ms_stage_dup_files(stage);
  MsExportSummary summary = {0};
  for (guint i = 0; i < files->len; i++) {
    const MsStagedFile *file = &g_array_index(files, MsStagedFile, i);
    summary.n_files += file->content_path != NULL;
    *(file->content_path ? &summary.n_changed : &summary.n_removed) += file->changes;
  }
  return summary;
}

/* The project as the format is to see it. `files` are a preset's, or NULL. */
static MsDocument *dup_prepared(MsDocument *document, const MsExportFormat *format,
                                const GArray *files, GError **error) {
  bool as_typed =
      format->is_primary || format == &ms_export_levels || (format == &ms_export_xlsx && !files);
  g_autoptr(MsDocument) whole =
      as_typed ? g_object_ref(document) : ms_document_dup_with_drops_handed_down(document, error);
  return whole && files && !format->applies_preset ? ms_document_dup_projected(whole, files, error)
                                                   : g_steal_pointer(&whole);
}

static bool try_export(MsDocument *document, const MsExportFormat *format, const char *folder,
                       const MsExportOptions *options, MsExportSummary *summary, GError **error) {
  g_autoptr(MsStage) stage = ms_stage_new(folder);
  g_autoptr(MsDocument) with_preset = ms_document_dup_for_preset(document, options->preset);
  g_autoptr(GArray) files =
      options->preset ? ms_preset_find_files(with_preset, options->preset, error) : NULL;
  g_autoptr(MsDocument) written =
      options->preset && !files ? NULL : dup_prepared(with_preset, format, files, error);
  if (!written || !format->write(written, options, stage, error) ||
      !check_spares_project(stage, options, error) || !ms_stage_compare(stage, error))
    return false;
  g_autoptr(MsManifest) manifest = ms_manifest_read(folder, format, options);
  /* A workbook under another name is a copy that the designer keeps. */
  if (!format->is_primary && format != &ms_export_xlsx)
    remove_stale_files(manifest, options, stage);
  if (!ms_export_check_files(document, format, manifest, stage, options, error))
    return false;
  MsExportSummary done = summarize(stage);
  if (summary)
    *summary = done;
  ms_manifest_write(manifest, document, stage);
  g_autofree char *version_1_list = g_strconcat(".monstersheet-", format->name, NULL);
  ms_stage_remove(stage, version_1_list);
  if (!ms_stage_commit(stage, error))
    return false;
  if (done.n_changed > 0 && options->project_path && !options->is_live &&
      ms_export_is_handed_round(format))
    ms_export_history_add(options->project_path, folder);
  return true;
}

bool ms_export(MsDocument *document, const MsExportFormat *format, const char *folder,
               const MsExportOptions *options, MsExportSummary *summary, GError **error) {
  if (options->preset && format->is_primary) {
    g_set_error(error, MS_ERROR, MS_ERROR_INVALID,
                _("The format “%s” has a shape of its own, so it takes no preset."), format->name);
    return false;
  }
  /* The folder of an RPG Maker game stands for the one with its data. */
  g_autofree char *data = format == &ms_export_original ? ms_rpg_dup_data_folder(folder) : NULL;
  folder = data ? data : folder;
  if (!check_folder(format, folder, options, error) ||
      (!format->allows_errors && !check_problems(document, error)))
    return false;
  g_autoptr(GError) failure = NULL;
  if (try_export(document, format, folder, options, summary, &failure))
    return true;
  /* A file changed between the check and the commit, so it has to be judged again. */
  if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    return try_export(document, format, folder, options, summary, error);
  g_propagate_error(error, g_steal_pointer(&failure));
  return false;
}

static void append_start(GString *preview, const MsStagedFile *file, bool with_name) {
  enum { ENOUGH = 32768 };
  g_autoptr(GMappedFile) mapped = g_mapped_file_new(file->content_path, FALSE, NULL);
  gsize length = mapped ? g_mapped_file_get_length(mapped) : 0;
  const char *text = length > 0 ? g_mapped_file_get_contents(mapped) : "", *end;
  g_utf8_validate_len(text, MIN(length, ENOUGH), &end);
  if (with_name)
    g_string_append_printf(preview, "%s── %s ──\n", preview->len > 0 ? "\n" : "", file->name);
  g_string_append(g_string_append_len(preview, text, end - text), length > ENOUGH ? "…\n" : "");
}

char *ms_export_dup_preview(MsDocument *document, const MsExportFormat *format, MsRow file,
                            GError **error) {
  if (format == &ms_export_xlsx || format->applies_preset)
    format = &ms_export_csv;
  g_autoptr(GArray) rows = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(MsRow)), file);
  g_autoptr(MsDocument) written = dup_prepared(document, format, rows, error);
  g_autofree char *folder = written ? g_dir_make_tmp("monstersheet-XXXXXX", error) : NULL;
  if (!folder)
    return NULL;
  MsStage *stage = ms_stage_new(folder);
  bool ok =
      format->write(written, &(MsExportOptions){0}, stage, error) && ms_stage_compare(stage, error);
  g_autoptr(GArray) files = ms_stage_dup_files(stage);
  const char *name = ms_table_name(ms_projected_tables(written)->pdata[0]);
  GString *preview = g_string_new(NULL);
  for (guint pass = 0; ok && pass < 2; pass++) /* the data first, and then any code */
    for (guint i = 0; i < files->len; i++) {
      const MsStagedFile *staged = &g_array_index(files, MsStagedFile, i);
      bool is_data = g_str_has_prefix(staged->name, name) && staged->name[strlen(name)] == '.';
      if (is_data == (pass == 0))
        append_start(preview, staged, files->len > 1);
    }
  ms_stage_free(stage);
  (void)g_rmdir(folder);
  return g_string_free(preview, !ok);
}

bool ms_export_is_handed_round(const MsExportFormat *format) {
  return format->comes_back && !format->is_primary && format != &ms_export_xlsx;
}

bool ms_export_is_sheet(const MsExportFormat *format, const char *file_name) {
  g_autofree char *table = ms_source_dup_table_name(file_name);
  return format == &ms_export_source ? table != NULL : !g_str_has_suffix(file_name, ".cs");
}

GPtrArray *ms_export_dup_tables(MsDocument *document) {
  if (ms_projected_tables(document))
    return g_ptr_array_copy((GPtrArray *)ms_projected_tables(document), NULL, NULL);
  GPtrArray *tables = g_ptr_array_new();
  for (guint t = 0; t < ms_document_n_tables(document); t++) {
    MsTable *table = ms_document_table(document, t);
    if (t != MS_TABLE_EXPORTS &&
        (!ms_schema_table(ms_table_kind(table))->since || ms_table_n_stored_rows(table) > 0))
      g_ptr_array_add(tables, table);
  }
  return tables;
}

GArray *ms_export_dup_rows(const MsTable *table) {
  GArray *rows = ms_table_dup_concrete_rows(table);
  g_autoptr(GArray) unused = ms_table_dup_unused_rows(table);
  for (guint u = 0; u < unused->len; u++)
    for (guint r = rows->len; r-- > 0;)
      if (g_array_index(rows, MsRow, r) == g_array_index(unused, MsRow, u))
        g_array_remove_index(rows, r);
  return rows;
}

/* A player may have the column from its breed. */
static bool is_unused(const MsColumn *column) {
  const MsTable *table = ms_column_table(column);
  const MsColumn *breed =
      ms_table_kind(table) == MS_TABLE_PLAYERS ? ms_table_builtin_column(table, "breed") : NULL;
  const MsColumn *of_breeds =
      breed && ms_column_n_filled(breed) > 0
          ? ms_table_find_column(ms_column_target(breed), ms_column_name(column))
          : NULL;
  return ms_column_is_unused(column) && (!of_breeds || ms_column_is_unused(of_breeds));
}

GPtrArray *ms_export_dup_columns(const MsTable *table) {
  GPtrArray *columns = g_ptr_array_new();
  for (guint i = 0; i < ms_table_n_columns(table); i++) {
    MsColumn *column = ms_table_column(table, i);
    MsRole role = ms_column_spec(column)->role;
    if (role != MS_ROLE_PARENT && role != MS_ROLE_ABSTRACT && role != MS_ROLE_NOTES &&
        (role != MS_ROLE_NAME || ms_table_has_names(table)) && !is_unused(column))
      g_ptr_array_add(columns, column);
  }
  return columns;
}

GString *ms_export_begin_file(MsStage *stage, const MsTable *table, const char *suffix) {
  g_autofree char *name = g_strconcat(ms_table_name(table), suffix, NULL);
  return ms_stage_begin(stage, name);
}

bool ms_export_refuse(GError **error, const MsColumn *column, MsRow row, const char *cause) {
  g_autofree char *place = ms_problem_dup_place(&(MsProblem){(MsColumn *)column, row});
  g_set_error(error, MS_ERROR, MS_ERROR_DATA, "%s: %s", place, cause);
  return false;
}
