/* Exporting a project. A format is one file that defines an MsExportFormat, and one line in the
 * table in export.c. */
#pragma once

#include "model/cell.h"
#include "store/staged-files.h"

typedef struct {
  bool exact;               /* leave out the ' that keeps a spreadsheet from running a cell */
  const char *project_path; /* where the project lives, which is never written over; may be NULL */
  guint top_level;          /* the last level of a table by level; 0 for 100 */
  bool replace;             /* replaces and deletes files whoever wrote or changed them */
  const char *const *replaceable; /* the same for only these paths of a refusal; may be NULL */
  guint32 untitled_id;            /* tells a project that has no path yet from others */
  const char *preset;             /* NULL for every table and column */
  const char *workbook;           /* its name in the folder; NULL for monstersheet.xlsx */
  bool spares_others; /* refuses to replace what another project exported, in any format */
  bool is_live;       /* it follows each edit, and would crowd the others out of the history */
} MsExportOptions;

typedef struct {
  const char *name;           /* "json" */
  const char *title, *detail; /* untranslated: "JSON", and one line on what it is for */
  bool allows_errors;         /* it holds cells as typed, so it works whatever their problems */
  bool comes_back;            /* people edit its sheets and import them again */
  bool is_primary;            /* its files are somebody's own data, not made from other data */
  bool applies_preset;        /* it gets the whole project, even with a preset */

  /* Fails with MS_ERROR_DATA when the data does not fit the format. */
  bool (*write)(MsDocument *document, const MsExportOptions *options, MsStage *stage,
                GError **error);
} MsExportFormat;

/* Those that other code treats apart. */
extern const MsExportFormat ms_export_json, ms_export_original, ms_export_source, ms_export_xlsx;

/* Ends with NULL. */
const MsExportFormat *const *ms_export_formats(void);
const MsExportFormat *ms_export_find_format(const char *name, GError **error);

typedef struct {
  guint n_files, n_changed, n_removed;
} MsExportSummary;

/* Writes every file or none; with MS_ERROR_DATA when the project's errors block the format, and
 * with the error of export-refusal.h when a file in the way is not ours to replace. `summary` may
 * be NULL. */
bool ms_export(MsDocument *document, const MsExportFormat *format, const char *folder,
               const MsExportOptions *options, MsExportSummary *summary, GError **error);

/* The start of the files that the format makes of one row of `exports`, as text, each under its
 * name if there are several. */
char *ms_export_dup_preview(MsDocument *document, const MsExportFormat *format, MsRow file,
                            GError **error);

/* Whether several people may each edit a copy of its files, which do not say where they began. */
bool ms_export_is_handed_round(const MsExportFormat *format);

/* Whether this file of the format holds tables, as opposed to code or settings. */
bool ms_export_is_sheet(const MsExportFormat *format, const char *file_name);

/* What a game gets: each MsTable, MsColumn and MsRow but the new built-in ones that are unused,
 * the columns parent, abstract and notes, and abstract rows. With a preset, its files
 * instead. */
GPtrArray *ms_export_dup_tables(MsDocument *document);
GPtrArray *ms_export_dup_columns(const MsTable *table);
GArray *ms_export_dup_rows(const MsTable *table);

/* Starts the file that is named after the table. */
GString *ms_export_begin_file(MsStage *stage, const MsTable *table, const char *suffix);

/* Fails with MS_ERROR_DATA, naming the cell and `cause`. */
bool ms_export_refuse(GError **error, const MsColumn *column, MsRow row, const char *cause);
