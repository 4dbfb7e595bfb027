#include "exchange/export/export-manifest.h"

#include "base/name.h"
#include "model/former-names.h"
#include "store/disk.h"

#include <stdio.h>
#include <unistd.h>

#define HEADING "# What Monstersheet exported here, so that it replaces nobody else's work.\n"
#define UNTITLED "untitled-"

enum { FORMAT, PROJECT, STAMP, OFFSET, SERIAL, MARK, NAME, N_FIELDS };
enum { MAX_ENTRIES = 20 * MS_MAX_TABLES, MAX_LINE = 1024 };

typedef struct {
  char *format, *project, *stamp, *name;
  gint64 offset; /* of its copy, from the end of the list; -1 if there is none */
  guint serial, names_mark;
} Entry;

struct MsManifest {
  char *folder;
  const MsExportFormat *format;
  char *project, *untitled; /* who exports, and who that was before it was first saved */
  bool spares_others;
  GArray *entries; /* a merge by git may have left several for one name */
  FILE *file;
  gint64 copies; /* where they start */
};

static void clear_entry(gpointer data) {
  Entry *entry = data;
  g_free(entry->format);
  g_free(entry->project);
  g_free(entry->stamp);
  g_free(entry->name);
}

static const Entry *entry_at(const MsManifest *manifest, guint index) {
  return &g_array_index(manifest->entries, Entry, index);
}

static guint64 size_in(const char *stamp) {
  return g_ascii_strtoull(stamp, NULL, 10);
}

/* A project goes by its name alone, so that it and its clones are the same wherever they lie. */
static char *dup_project_id(const char *project_path) {
  g_autofree char *path = ms_disk_dup_real_path(project_path);
  return g_strdup_printf("%08x", g_str_hash(strrchr(path, '/') + 1));
}

static void add_preset(char **id, const char *preset) {
  g_autofree char *plain = *id;
  *id = g_strdup_printf("%s-%08x", plain, ms_name_hash(preset));
}

static void read_entry(MsManifest *manifest, char *line) {
  g_auto(GStrv) fields = g_strsplit(g_strchomp(line), " ", -1);
  char *name = g_strv_length(fields) == N_FIELDS && !strchr(fields[NAME], '/')
                   ? g_uri_unescape_string(fields[NAME], "/")
                   : NULL;
  if (!name)
    return;
  Entry entry = {g_strdup(fields[FORMAT]),
                 g_strdup(fields[PROJECT]),
                 g_strdup(fields[STAMP]),
                 name,
                 g_ascii_strtoll(fields[OFFSET], NULL, 10),
                 (guint)g_ascii_strtoull(fields[SERIAL], NULL, 10),
                 (guint)g_ascii_strtoull(fields[MARK], NULL, 10)};
  if (entry.offset > G_MAXINT64 / 2 || size_in(entry.stamp) > MS_MAX_FILE_BYTES)
    entry.offset = -1;
  g_array_append_val(manifest->entries, entry);
}

MsManifest *ms_manifest_read(const char *folder, const MsExportFormat *format,
                             const MsExportOptions *options) {
  g_autofree char *path = g_build_filename(folder, MS_MANIFEST_NAME, NULL);
  MsManifest *manifest = g_new(MsManifest, 1);
  *manifest =
      (MsManifest){.folder = g_strdup(folder),
                   .format = format,
                   .spares_others = options->spares_others,
                   .untitled = g_strdup_printf(UNTITLED "%08x", options->untitled_id),
                   .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
                   .file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL};
  g_array_set_clear_func(manifest->entries, clear_entry);
  manifest->project =
      options->project_path ? dup_project_id(options->project_path) : g_strdup(manifest->untitled);
  /* Presets may share a folder, and neither takes the other's files for its own stale ones. */
  if (options->preset) {
    add_preset(&manifest->project, options->preset);
    add_preset(&manifest->untitled, options->preset);
  }
  char line[MAX_LINE];
  for (guint n = 0;
       manifest->file && n < MAX_ENTRIES && fgets(line, sizeof line, manifest->file) && line[0];
       n++)
    read_entry(manifest, line);
  manifest->copies = manifest->file ? ftello(manifest->file) : 0;
  return manifest;
}

void ms_manifest_free(MsManifest *manifest) {
  if (manifest->file)
    (void)fclose(manifest->file);
  g_array_unref(manifest->entries);
  g_free(manifest->folder);
  g_free(manifest->project);
  g_free(manifest->untitled);
  g_free(manifest);
}

static GBytes *dup_copy(const MsManifest *manifest, const Entry *entry) {
  gsize size = size_in(entry->stamp);
  char *bytes = entry->offset >= 0 ? g_try_malloc0(size + 1) : NULL;
  if (!bytes)
    return NULL;
  g_autoptr(GBytes) copy = g_bytes_new_take(bytes, size);
  if (pread(fileno(manifest->file), bytes, size, manifest->copies + entry->offset) != (gssize)size)
    return NULL;
  g_autofree char *stamp = ms_disk_dup_stamp_of(copy);
  return g_str_equal(stamp, entry->stamp) ? g_steal_pointer(&copy) : NULL;
}

GBytes *ms_manifest_dup_written(const char *file_path, const char *project_path,
                                MsWrittenFile *written) {
  g_autofree char *folder = g_path_get_dirname(file_path);
  g_autofree char *name = g_path_get_basename(file_path);
  g_autoptr(MsManifest) manifest =
      ms_manifest_read(folder, NULL, &(MsExportOptions){.project_path = project_path});
  for (guint i = 0; i < manifest->entries->len; i++) {
    const Entry *entry = entry_at(manifest, i);
    if (g_str_equal(entry->name, name)) {
      *written = (MsWrittenFile){
          ms_export_find_format(entry->format, NULL),
          g_str_has_prefix(entry->project, project_path ? manifest->project : UNTITLED),
          entry->serial, entry->names_mark};
      return written->format ? dup_copy(manifest, entry) : NULL;
    }
  }
  return NULL;
}

static bool is_primary(const Entry *entry) {
  const MsExportFormat *writer = ms_export_find_format(entry->format, NULL);
  return !writer || writer->is_primary;
}

static bool is_other_formats(const MsManifest *manifest, const Entry *entry) {
  return is_primary(entry) && !g_str_equal(entry->format, manifest->format->name);
}

static bool is_own(const MsManifest *manifest, const Entry *entry) {
  return g_str_equal(entry->project, manifest->project) ||
         g_str_equal(entry->project, manifest->untitled);
}

/* Whatever its preset. A project that was never saved has no name to go by. */
static bool is_of_other_name(const MsManifest *manifest, const Entry *entry) {
  return !g_str_has_prefix(entry->project, UNTITLED) &&
         strncmp(entry->project, manifest->project, strcspn(entry->project, "-")) != 0;
}

/* Of a file that is as the entry has it. */
static MsFileStanding judge(const MsManifest *manifest, const Entry *entry) {
  if (is_primary(entry) || manifest->format->is_primary
          ? !is_own(manifest, entry)
          : manifest->spares_others && is_of_other_name(manifest, entry))
    return MS_FILE_OF_OTHER_PROJECT;
  return is_other_formats(manifest, entry) ? MS_FILE_OF_OTHER_FORMAT : MS_FILE_OURS;
}

MsFileStanding ms_manifest_standing(const MsManifest *manifest, const char *name) {
  g_autofree char *path = g_build_filename(manifest->folder, name, NULL);
  if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return MS_FILE_OURS;
  g_autofree char *stamp = ms_disk_dup_stamp(path);
  MsFileStanding standing = MS_FILE_UNLISTED;
  for (guint i = 0; i < manifest->entries->len; i++) {
    const Entry *entry = entry_at(manifest, i);
    /* The file system may ignore case. */
    if (g_ascii_strcasecmp(entry->name, name) != 0)
      continue;
    if (g_strcmp0(entry->stamp, stamp) == 0)
      return judge(manifest, entry);
    standing = is_other_formats(manifest, entry) ? MS_FILE_OF_OTHER_FORMAT : MS_FILE_CHANGED;
  }
  return standing;
}

GStrv ms_manifest_dup_names(const MsManifest *manifest) {
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (guint i = 0; i < manifest->entries->len; i++)
    if (g_str_equal(entry_at(manifest, i)->format, manifest->format->name) &&
        is_own(manifest, entry_at(manifest, i)))
      g_strv_builder_add(names, entry_at(manifest, i)->name);
  return g_strv_builder_end(names);
}

typedef struct {
  GString *list;
  GPtrArray *copies; /* GBytes */
  gint64 size;       /* of the copies so far */
} Writer;

/* Takes `copy`, which may be NULL. */
static void list_entry(Writer *writer, const Entry *entry, GBytes *copy) {
  g_autofree char *name = g_uri_escape_string(entry->name, NULL, TRUE);
  g_string_append_printf(writer->list, "%s %s %s %" G_GINT64_FORMAT " %u %u %s\n", entry->format,
                         entry->project, entry->stamp, copy ? writer->size : -1, entry->serial,
                         entry->names_mark, name);
  if (copy) {
    g_ptr_array_add(writer->copies, copy);
    writer->size += (gint64)g_bytes_get_size(copy);
  }
}

static void list_staged(const MsManifest *manifest, const MsStagedFile *file, guint names_mark,
                        Writer *writer) {
  const MsExportFormat *format = manifest->format;
  g_autofree char *stamp = file->content_path ? ms_disk_dup_stamp(file->content_path) : NULL;
  if (!stamp)
    return;
  Entry entry = {(char *)format->name, manifest->project,       stamp,
                 (char *)file->name,   .serial = file->changes, .names_mark = names_mark};
  for (guint i = 0; i < manifest->entries->len; i++)
    if (g_str_equal(entry_at(manifest, i)->name, file->name))
      entry.serial = entry_at(manifest, i)->serial + file->changes;
  bool needs_copy = format->comes_back && size_in(stamp) <= MS_MAX_FILE_BYTES &&
                    format != &ms_export_xlsx && ms_export_is_sheet(format, file->name);
  g_autoptr(GMappedFile) mapped =
      needs_copy ? g_mapped_file_new(file->content_path, FALSE, NULL) : NULL;
  list_entry(writer, &entry, mapped ? g_mapped_file_get_bytes(mapped) : NULL);
}

void ms_manifest_write(const MsManifest *manifest, MsDocument *document, MsStage *stage) {
  g_autoptr(GArray) files = ms_stage_dup_files(stage);
  g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  Writer writer = {g_string_append(ms_stage_begin_record(stage, MS_MANIFEST_NAME), HEADING),
                   copies};
  for (guint i = 0; i < manifest->entries->len; i++) {
    const Entry *entry = entry_at(manifest, i);
    g_autofree char *path = g_build_filename(manifest->folder, entry->name, NULL);
    if (!ms_stage_has(stage, entry->name) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
      list_entry(&writer, entry, dup_copy(manifest, entry));
  }
  guint names_mark = ms_document_names_mark(document);
  for (guint i = 0; i < files->len; i++)
    list_staged(manifest, &g_array_index(files, MsStagedFile, i), names_mark, &writer);
  /* The NUL also keeps git from converting the copies' line ends. */
  if (copies->len > 0)
    g_string_append_len(writer.list, "\0\n", 2);
  for (guint i = 0; i < copies->len; i++)
    ms_stage_write(stage, g_bytes_get_data(copies->pdata[i], NULL),
                   g_bytes_get_size(copies->pdata[i]));
}
