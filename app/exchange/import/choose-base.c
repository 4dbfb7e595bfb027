/* Which earlier version of a file an import starts from. There is what we wrote, which a workbook
 * carries and other files have in a manifest, and what we have read, which the project keeps. Where
 * several may be the one that was edited, it is the one nearest to the file. */
#include "base/name.h"
#include "exchange/import/base-private.h"
#include "exchange/import/import.h"
#include "exchange/import/past-exports-private.h"
#include "exchange/plan/name-map.h"
#include "exchange/plan/owned-rows.h"

#include <glib/gi18n.h>

typedef struct {
  MsImportPlan *plan;
  GPtrArray *kept_files; /* MsKeptFile */
  MsEarlier *read;       /* the present copies, together; made when first needed */
  GError **error;        /* why that failed, or a kept file is left out */
} Chooser;

typedef enum {
  LAST_SEEN,  /* what was last imported from this very place */
  POSSIBLE,   /* the file may have been edited from it instead */
  SUPERSEDED, /* the same, but a later one has followed, so it counts only if it is the nearest */
  OUTDATED,   /* it only tells what the others do not know */
} Standing;

typedef struct {
  const MsEarlier *earlier;
  Standing standing;
  GPtrArray *bases; /* MsSheetBase, which the plan owns */
} Version;

/* One of the files being imported. */
typedef struct {
  MsImportSource *source;
  GPtrArray *sheets;    /* MsSheetPlan */
  GArray *versions;     /* Version, the likeliest first */
  bool replaces_export; /* it lies where the latest was written */
} File;

static void clear_version(gpointer version) {
  g_ptr_array_unref(((Version *)version)->bases);
}

static void clear_file(gpointer data) {
  const File *file = data;
  g_ptr_array_unref(file->sheets);
  g_array_set_clear_func(file->versions, clear_version);
  g_array_unref(file->versions);
}

static GArray *dup_files(const MsImportPlan *plan) {
  GArray *files = g_array_new(false, false, sizeof(File));
  g_array_set_clear_func(files, clear_file);
  for (guint i = 0; i < plan->sheets->len; i++) {
    MsSheetPlan *sheet = plan->sheets->pdata[i];
    if (files->len == 0 || g_array_index(files, File, files->len - 1).source != sheet->source)
      g_array_append_vals(
          files,
          &(File){sheet->source, g_ptr_array_new(), g_array_new(false, false, sizeof(Version))}, 1);
    g_ptr_array_add(g_array_index(files, File, files->len - 1).sheets, sheet);
  }
  return files;
}

/* Pairs `earlier`, which may be NULL, with the project, and has the plan free it. */
static MsEarlier *pair_and_keep(const Chooser *self, MsEarlier *earlier) {
  if (earlier) {
    ms_earlier_pair(earlier, self->plan->project);
    g_ptr_array_add(self->plan->earlier, earlier);
  }
  return earlier;
}

static void add_version(const File *file, const MsEarlier *earlier, Standing standing) {
  if (earlier)
    g_array_insert_vals(file->versions, standing == LAST_SEEN ? 0 : file->versions->len,
                        &(Version){earlier, standing, g_ptr_array_new()}, 1);
}

/* An export may also be imported into another project than the one that it came from. */
static bool shares_rows(const MsEarlier *exported, const MsTable *table) {
  const MsTablePair *pair = ms_find_pair(exported->pairs, table);
  for (guint i = 0; pair && pair->rows && i < ms_table_n_rows(table); i++)
    if (pair->rows->new_rows[ms_table_row(table, i)] != MS_NO_ROW)
      return true;
  return !pair || ms_table_n_rows(table) == 0;
}

/* The workbook as it was exported or, given a kept file, as it was returned. */
static MsEarlier *read_workbook(const Chooser *self, const MsImportSource *source,
                                const MsKeptFile *returned) {
  g_autoptr(MsImportPlan) plan = returned ? ms_import_plan_new(source->exported) : NULL;
  MsEarlier *earlier = !returned || ms_import_plan_add_kept(plan, returned, NULL)
                           ? ms_earlier_new(g_steal_pointer(&plan), source->exported, NULL)
                           : NULL;
  if (earlier) {
    earlier->exported = ms_document_copy(source->exported);
    earlier->names_mark = source->names_mark;
  }
  return pair_and_keep(self, earlier);
}

/* Several colleagues may each return a copy. */
static void find_workbook_versions(const Chooser *self, const File *file) {
  const MsEarlier *exported = read_workbook(self, file->source, NULL);
  g_autofree char *place = ms_import_source_dup_place(file->source);
  if (shares_rows(exported, ms_document_table(exported->document, MS_TABLE_BREEDS)))
    add_version(file, exported, POSSIBLE);
  const MsKeptFile *last = NULL;
  for (guint i = self->kept_files->len; i-- > 0;) {
    const MsKeptFile *kept_file = self->kept_files->pdata[i];
    if (g_strcmp0(kept_file->after, file->source->export_stamp) != 0)
      continue;
    if (!last && g_strcmp0(kept_file->place, place) == 0)
      last = kept_file;
    add_version(file, read_workbook(self, file->source, kept_file),
                kept_file == last ? LAST_SEEN : POSSIBLE);
  }
}

/* An export types every default, which would make its rows unlike the project's. */
static void blank_defaults(MsDocument *document) {
  MsEdit *edit = ms_edit_begin(document, "");
  for (guint t = 0; t < MS_TABLE_USER; t++) {
    const MsTable *table = ms_document_table(document, t);
    for (guint c = 0; c < ms_table_n_columns(table); c++) {
      MsColumn *column = ms_table_column(table, c);
      const char *usual = ms_column_spec(column)->default_text;
      for (guint r = 0; usual && r < ms_table_n_stored_rows(table); r++)
        if (g_strcmp0(ms_cell_text(column, ms_table_row(table, r)), usual) == 0)
          ms_edit_set(edit, column, ms_table_row(table, r), NULL);
    }
  }
  ms_edit_commit(edit, NULL);
}

static bool are_copies_of_one_file(const MsKeptFile *a, const MsKeptFile *b) {
  return a != b && !a->serial && !b->serial && ms_file_names_agree(a->file, b->file);
}

/* The present copies of different files are read together, since they may name each other's rows.
 */
static MsEarlier *read_kept_file(Chooser *self, const MsKeptFile *kept_file) {
  g_autoptr(GPtrArray) files = g_ptr_array_new();
  bool reads_all = !kept_file->serial;
  for (guint i = 0; i < self->kept_files->len; i++) {
    MsKeptFile *other = self->kept_files->pdata[i];
    if (are_copies_of_one_file(kept_file, other))
      reads_all = false;
    else if (other->serial == kept_file->serial)
      g_ptr_array_add(files, other);
  }
  if (reads_all && self->read)
    return self->read;
  MsEarlier *read = pair_and_keep(
      self, ms_earlier_read(self->plan->project, files, *self->error ? NULL : self->error));
  return reads_all ? (self->read = read) : read;
}

static const MsEarlier *read_written(const Chooser *self, MsPastExport *export) {
  MsImportPlan *plan = g_steal_pointer(&export->plan);
  MsEarlier *earlier = ms_earlier_new(plan, NULL, NULL);
  if (!earlier)
    return NULL;
  blank_defaults(earlier->document);
  earlier->exported = g_object_ref(earlier->document);
  earlier->names_mark = export->written.names_mark;
  pair_and_keep(self, earlier);
  const MsTable *first = ((const MsSheetPlan *)plan->sheets->pdata[0])->outcome.table;
  bool is_ours = export->written.is_own && !(first && ms_table_kind(first) == MS_TABLE_BREEDS);
  return is_ours || shares_rows(earlier, first) ? earlier : NULL;
}

/* Away from its manifest, only its place tells one colleague's copy from another's. */
static char *dup_written_stamp(const File *file, const MsPastExport *latest) {
  g_autofree char *place = latest->is_beside ? NULL : ms_import_source_dup_place(file->source);
  return g_strconcat(latest->stamps->str, place, NULL);
}

static void find_file_versions(Chooser *self, File *file) {
  enum { MAX_COPIES = 8 };
  const MsKeptFile *kept_file = ms_kept_files_find(self->kept_files, file->source->name);
  g_autoptr(GArray) exports = ms_file_dup_past_exports(self->plan, file->sheets, self->kept_files);
  MsPastExport *latest = exports->len > 0 ? (MsPastExport *)exports->data : NULL;
  g_autofree char *stamp = latest ? dup_written_stamp(file, latest) : NULL;
  for (guint i = 0; i < file->sheets->len; i++)
    ((MsSheetPlan *)file->sheets->pdata[i])->written_stamp = g_strdup(stamp);
  g_autofree char *uncopied = ms_file_name_dup_uncopied(file->source->name);
  file->replaces_export = latest && latest->is_beside && g_str_equal(uncopied, file->source->name);
  /* Once the file has been imported since it was written, that import is the later version. Only
   * what is made to be handed round may still come back as somebody else's copy. */
  bool was_imported = latest && kept_file && g_strcmp0(kept_file->after, stamp) == 0;
  if (latest && latest->is_beside &&
      !(was_imported && (!latest->written.format || latest->written.format->is_primary)))
    add_version(file, read_written(self, latest), POSSIBLE);
  if (kept_file)
    add_version(file, read_kept_file(self, kept_file),
                was_imported && ms_name_equal(kept_file->file, file->source->name) ? LAST_SEEN
                                                                                   : POSSIBLE);
  for (guint i = self->kept_files->len, count = 0; kept_file && count < MAX_COPIES && i-- > 0;) {
    if (!are_copies_of_one_file(kept_file, self->kept_files->pdata[i]))
      continue;
    add_version(file, read_kept_file(self, self->kept_files->pdata[i]), SUPERSEDED);
    count++;
  }
  for (guint i = 0; i < exports->len; i++)
    if (!latest[i].is_beside)
      add_version(file, read_written(self, &latest[i]), i == 0 ? POSSIBLE : SUPERSEDED);
  for (guint i = self->kept_files->len; i-- > 0;) {
    const MsKeptFile *old = self->kept_files->pdata[i];
    if (old->serial && !old->place && ms_name_equal(old->file, file->source->name))
      add_version(file, read_kept_file(self, old), OUTDATED);
  }
}

/* Only the user's columns and references are recalled. Any other built-in column is found by its
 * header again, but a reference whose rows were renamed would seem not to fit its column. */
static void recall_column(MsSheetPlan *sheet, const MsTablePair *pair, const char *header,
                          const MsColumn *old, bool stands_in) {
  const MsColumn *ours = old ? pair->new_columns[ms_column_index(old)] : NULL;
  bool is_needed = ours && (ms_column_is_users(ours) || ms_column_named_table(ours));
  ms_name_map_set(sheet->recalled.targets, header,
                  is_needed && !stands_in ? ms_column_name(ours) : "");
  ms_name_map_set(sheet->recalled.stand_ins, header,
                  is_needed && stands_in ? ms_column_name(ours) : NULL);
}

static void recall_relations(MsSheetPlan *sheet, const MsSheetPlan *read) {
  MsRecalled *recalled = &sheet->recalled;
  g_free(recalled->key);
  g_free(recalled->owned);
  recalled->key = g_strdup(!read->key           ? ""
                           : read->key->repeats ? read->key->repeats->header
                                                : read->key->header);
  recalled->owned = g_strdup(read->owned.table ? ms_table_name(read->owned.table) : NULL);
  g_hash_table_remove_all(recalled->fields);
  for (guint i = 0; i < read->columns->len; i++) {
    const MsImportColumn *column = read->columns->pdata[i];
    if (column->field)
      g_hash_table_insert(recalled->fields, g_strdup(column->header), ms_column_dup_field(column));
  }
}

/* Sends the sheet to the table and columns that it went to before, under their present names. */
static void recall(MsSheetPlan *sheet, const MsEarlier *earlier) {
  const MsTablePair *pair = ms_earlier_find_pair(earlier, sheet);
  const MsSheetPlan *read = ms_earlier_find_sheet(earlier, sheet);
  if (!pair || !pair->new_table)
    return;
  g_free(sheet->recalled.table);
  sheet->recalled.table = g_strdup(ms_table_name(pair->new_table));
  g_hash_table_remove_all(sheet->recalled.targets);
  if (read)
    recall_relations(sheet, read);
  for (guint i = 0; read && i < read->columns->len; i++) {
    const MsImportColumn *column = read->columns->pdata[i];
    if (column->index != MS_DERIVED && !column->repeats)
      recall_column(sheet, pair, column->header, read->outcome.columns->pdata[i],
                    column->stands_in);
  }
  for (guint i = 0; !read && i < MIN(ms_table_n_columns(pair->old_table),
                                     ms_table_n_columns(sheet->raw->baseline));
       i++)
    recall_column(sheet, pair, ms_column_name(ms_table_column(sheet->raw->baseline, i)),
                  ms_table_column(pair->old_table, i), false);
}

/* A table that was emptied is to be filled again, unless by a workbook, which has every table
 * whether wanted or not. */
static void find_bases(MsImportPlan *plan, const File *file, const Version *version) {
  for (guint i = 0; i < file->sheets->len; i++) {
    const MsSheetPlan *sheet = file->sheets->pdata[i];
    bool is_wanted = sheet->table && (sheet->raw->baseline || ms_table_n_rows(sheet->table) > 0);
    MsSheetBase *base =
        is_wanted && !sheet->options->replace ? ms_base_new(version->earlier, sheet) : NULL;
    if (base) {
      g_ptr_array_add(version->bases, base);
      g_ptr_array_add(plan->bases, base);
    }
  }
  ms_bases_pair_rows(version->bases);
}

static guint count_removed_rows(const MsSheetBase *base) {
  guint count = 0;
  for (guint base_row = 0; base_row < base->n_rows; base_row++)
    count += base->rows->new_rows[base_row] == MS_UNPAIRED;
  return count;
}

/* How a file compares with an earlier version. */
typedef struct {
  guint64 n_same;  /* cells */
  guint n_deleted; /* rows without names that the file lacks */
  bool is_changed;
} Nearness;

static Nearness measure(const Version *version) {
  Nearness nearness = {0};
  for (guint i = 0; i < version->bases->len; i++) {
    const MsSheetBase *base = version->bases->pdata[i];
    nearness.n_deleted += base->sheet->key ? 0 : count_removed_rows(base);
    nearness.is_changed |= base->n_rows != ms_sheet_n_rows(base->sheet);
    for (guint row = 0; row < ms_sheet_n_rows(base->sheet); row++) {
      for (guint column = 0; column < base->sheet->columns->len; column++) {
        bool is_same = ms_base_says_the_same(base, column, row);
        nearness.n_same += is_same;
        nearness.is_changed |= !is_same && base->columns[column].column;
      }
    }
  }
  return nearness;
}

/* A file that is an earlier version again, and lies where the last one did, has put its values
 * back. One that is merely nearer to an earlier version is somebody else's copy. */
static const Version *find_nearest(const File *file) {
  const Version *first = (const Version *)file->versions->data, *best = first;
  Nearness most = file->versions->len > 1 ? measure(first) : (Nearness){.is_changed = true};
  for (const Version *version = first + 1; version < first + file->versions->len; version++) {
    Nearness its = measure(version);
    bool deletes_fewer = its.n_same == most.n_same && its.n_same > 0 &&
                         version->standing == SUPERSEDED && its.n_deleted < most.n_deleted;
    if ((its.n_same > most.n_same || deletes_fewer) &&
        (version->standing != OUTDATED || most.n_same == 0 || best->standing == OUTDATED)) {
      best = version;
      most = its;
    }
  }
  bool is_earlier = best->standing == SUPERSEDED;
  bool is_other_copy = first->standing == LAST_SEEN && best->standing == POSSIBLE;
  if (!most.is_changed && (is_earlier ? file->replaces_export : is_other_copy))
    return first;
  if (is_earlier || is_other_copy)
    ms_notes_add(
        ((const MsSheetPlan *)file->sheets->pdata[0])->notes, MS_NOTE_WARNING,
        is_earlier
            ? _("This seems to come from an earlier version than the latest, so the changes since then stay. If a value was put back on purpose, type it in the project.")
            : _("This seems to be another copy than the one last imported from here, so that one’s changes stay. If a value was put back on purpose, type it in the project."));
  return best;
}

static bool lacks_part_of(const MsSheetBase *base) {
  guint n_columns = 0;
  for (guint i = 0; i < base->sheet->columns->len; i++)
    n_columns += base->columns[i].column != NULL;
  for (guint i = 0; base->read && i < base->read->columns->len; i++)
    if (base->read->outcome.columns->pdata[i] && n_columns-- == 0)
      return true;
  return base->sheet->key && count_removed_rows(base) > 0;
}

/* Puts the version's bases before those that its sheets have. */
static void put_first(const Version *version) {
  for (guint i = 0; i < version->bases->len; i++) {
    MsSheetBase *base = version->bases->pdata[i];
    MsSheetPlan *sheet = (MsSheetPlan *)base->sheet;
    base->other = sheet->base;
    sheet->base = base;
    sheet->is_partial = version->standing == OUTDATED || lacks_part_of(base);
  }
}

/* A browser numbers its downloads, so an earlier one that comes in late has old values, which
 * would read as changes to the later. */
static bool check_is_not_older(const Chooser *self, const File *file, const Version *nearest,
                               GError **error) {
  const MsSheetBase *base = nearest->bases->len > 0 ? nearest->bases->pdata[0] : NULL;
  const MsImportSource *read = base && base->read ? ms_sheet_file(base->read) : NULL;
  const char *name = file->source->name;
  const MsKeptFile *kept_file = ms_kept_files_find(self->kept_files, name);
  if (!read || !kept_file || ms_name_equal(kept_file->file, name) ||
      !ms_file_is_earlier_download(name, read->name) || !measure(nearest).is_changed)
    return true;
  g_set_error(
      error, MS_IMPORT_ERROR, MS_IMPORT_ERROR_BASE,
      _("By its name, “%s” is older than “%s”, which the project has imported, so it would put values back. If it is newer, give it a higher number.\nGive --replace to apply every cell that differs."),
      name, read->name);
  return false;
}

static bool choose_bases(const Chooser *self, const File *file, GError **error) {
  const Version *versions = (const Version *)file->versions->data;
  for (guint i = 0; i < file->versions->len; i++)
    find_bases(self->plan, file, &versions[i]);
  const Version *nearest = find_nearest(file);
  for (guint i = file->versions->len; i-- > 0;)
    if (&versions[i] != nearest && versions[i].standing != SUPERSEDED)
      put_first(&versions[i]);
  put_first(nearest);
  return check_is_not_older(self, file, nearest, error);
}

bool ms_import_prepare(MsImportPlan *plan, GError **error) {
  g_ptr_array_set_free_func(plan->earlier, (GDestroyNotify)ms_earlier_free);
  g_ptr_array_set_free_func(plan->bases, (GDestroyNotify)ms_base_free);
  g_autoptr(GError) damage = NULL;
  g_autoptr(GPtrArray) kept_files = ms_kept_files_dup(plan->project, &damage);
  Chooser chooser = {plan, kept_files, .error = &damage};
  g_autoptr(GArray) files = dup_files(plan);
  for (guint i = 0; plan->updates && i < files->len; i++) {
    File *file = &g_array_index(files, File, i);
    if (file->source->exported)
      find_workbook_versions(&chooser, file);
    else
      find_file_versions(&chooser, file);
    for (guint c = file->versions->len; c-- > 0;)
      for (guint k = 0; k < file->sheets->len; k++)
        recall(file->sheets->pdata[k], g_array_index(file->versions, Version, c).earlier);
  }

  if (!ms_import_plan_make(plan, error))
    return false;
  for (guint i = 0; i < files->len; i++) {
    const File *file = &g_array_index(files, File, i);
    if (damage && file->versions->len == 0 &&
        !((const MsSheetPlan *)file->sheets->pdata[0])->options->replace) {
      g_set_error(
          error, MS_IMPORT_ERROR, MS_IMPORT_ERROR_BASE,
          _("What the project last imported cannot be read, so this file’s changes cannot be "
            "told from your own: %s\nGive --replace to apply every cell that differs."),
          damage->message);
      return false;
    }
    for (guint k = 0; k < plan->sheets->len; k++) {
      MsSheetPlan *sheet = plan->sheets->pdata[k];
      if (sheet->host && sheet->host->source == file->source)
        g_ptr_array_add(file->sheets, sheet);
    }
    if (file->versions->len > 0 && !choose_bases(&chooser, file, error))
      return false;
  }
  return true;
}
