#include "exchange/csv-reader.h"
#include "exchange/import/json-values.h"
#include "exchange/import/notes.h"
#include "exchange/import/readers.h"
#include "exchange/json-writer.h"

#include <glib/gi18n.h>
#include <string.h>

/* Objects nested deeper than this are kept as text. */
enum { MAX_LEVELS = 8, DIGITS = 15 };

typedef struct {
  MsRawSheet *sheet;
  GHashTable *columns; /* a path to its column, plus 1 */
  GString *path, *text;
} Flattener;

static bool append_list(GString *text, const json_t *array) {
  for (size_t i = 0; i < json_array_size(array); i++) {
    g_string_append(text, i ? "; " : "");
    gsize start = text->len;
    if (!ms_json_append_scalar(text, json_array_get(array, i)) || text->len == start ||
        strchr(text->str + start, ';'))
      return false;
  }
  return json_is_array(array);
}

static bool add_cell(Flattener *self, const json_t *value, GError **error) {
  MsRawSheet *sheet = self->sheet;
  guint column = GPOINTER_TO_UINT(g_hash_table_lookup(self->columns, self->path->str));
  if (!column) {
    column = g_hash_table_size(self->columns) + 1;
    g_hash_table_insert(self->columns, g_strdup(self->path->str), GUINT_TO_POINTER(column));
    g_hash_table_add(sheet->lists, g_strdup(self->path->str));
    if (!ms_raw_sheet_set(sheet, 0, column - 1, self->path->str, self->path->len, error))
      return false;
  }
  if (json_is_null(value))
    return true;

  guint row = ms_raw_n_rows(sheet) - 1;
  if (*ms_raw_cell(sheet, row, column - 1)) {
    g_set_error(error, MS_ERROR, MS_ERROR_FORMAT, _("object %u has two values for “%s”."), row,
                self->path->str);
    return false;
  }
  if (!append_list(g_string_truncate(self->text, 0), value)) {
    g_hash_table_remove(sheet->lists, self->path->str);
    if (!ms_json_append_scalar(g_string_truncate(self->text, 0), value)) {
      char *dump = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS));
      g_string_append(self->text, dump);
      free(dump);
    }
  }
  if (!ms_raw_sheet_set(sheet, row, column - 1, self->text->str, self->text->len, error))
    return false;
  if (json_is_real(value))
    ms_raw_sheet_mark_number(sheet, row, column - 1);
  return true;
}

static bool flatten(Flattener *self, json_t *object, guint level, GError **error) {
  gsize prefix = self->path->len;
  const char *key;
  json_t *value;
  json_object_foreach(object, key, value) {
    g_string_append(g_string_truncate(self->path, prefix), key);
    bool nested = json_is_object(value) && level < MAX_LEVELS;
    if (nested)
      g_string_append_c(self->path, '.');
    if (!(nested ? flatten(self, value, level + 1, error) : add_cell(self, value, error)))
      return false;
  }
  return true;
}

static bool add_record(Flattener *self, json_t *object, guint number, GError **error) {
  if (!json_is_object(object)) {
    g_set_error(error, MS_ERROR, MS_ERROR_FORMAT, _("item %u of the array is not an object."),
                number);
    return false;
  }
  g_string_truncate(self->path, 0);
  return ms_raw_sheet_add_row(self->sheet, number, error) && flatten(self, object, 0, error);
}

static void clear_flattener(Flattener *self) {
  g_hash_table_unref(self->columns);
  g_string_free(self->path, true);
  g_string_free(self->text, true);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Flattener, clear_flattener)

static Flattener start_sheet(MsImportSource *source, const char *name, const char *label) {
  MsRawSheet *sheet = ms_raw_sheet_new(MS_RAW_RECORDS, name, label);
  sheet->lists = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  ms_raw_sheet_add_row(sheet, 0, NULL);
  g_ptr_array_add(source->sheets, sheet);
  return (Flattener){sheet, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_string_new(NULL), g_string_new(NULL)};
}

static bool add_sheet(MsImportSource *source, const char *name, const char *label,
                      const json_t *array, GError **error) {
  g_auto(Flattener) flattener = start_sheet(source, name, label);
  for (guint i = 0; i < json_array_size(array); i++)
    if (!add_record(&flattener, json_array_get(array, i), i + 1, error))
      return false;
  return true;
}

static bool holds_records(const json_t *value) {
  return json_is_object(json_array_get(value, 0));
}

/* {"slime": {...}, "orc": {...}} as an array, with each key first in its object; else NULL. */
static json_t *dup_keyed_records(json_t *object) {
  g_autoptr(json_t) records = json_array();
  const char *key;
  json_t *value;
  bool named = false;
  json_object_foreach(object, key, value) {
    if (!json_is_object(value) || json_object_get(value, "key"))
      return NULL;
    named |= json_object_get(value, "name") != NULL;
  }
  json_object_foreach(object, key, value) {
    json_t *record = json_pack("{ss}", named ? "key" : "name", key);
    json_object_update(record, value);
    json_array_append_new(records, record);
  }
  return json_array_size(records) ? g_steal_pointer(&records) : NULL;
}

/* Each array of objects in `holder` is a sheet. */
static bool add_held_sheets(MsImportSource *source, json_t *holder, GError **error) {
  g_autoptr(GString) others = g_string_new(NULL);
  guint n_arrays = 0;
  const char *key;
  json_t *value;
  json_object_foreach(holder, key, value) {
    if (holds_records(value))
      n_arrays++;
    else
      g_string_append_printf(others, "%s%s", others->len ? ", " : "", key);
  }
  json_object_foreach(holder, key, value) {
    g_autofree char *label = g_strdup_printf("%s, %s", source->name, key);
    bool is_wrapper = n_arrays == 1 && (g_str_equal(key, "items") || g_str_equal(key, "data"));
    if (holds_records(value) &&
        !add_sheet(source, is_wrapper ? source->stem : key, label, value, error))
      return false;
  }
  if (n_arrays > 0 && others->len > 0)
    ms_notes_add(((MsRawSheet *)source->sheets->pdata[0])->notes, MS_NOTE_WARNING,
                 _("Left out, as they hold no array of objects: %s."), others->str);
  return true;
}

typedef struct {
  const char *start, *at, *end;
} Cursor;

static bool take(Cursor *cursor, char mark) {
  while (cursor->at < cursor->end && g_ascii_isspace(*cursor->at))
    cursor->at++;
  bool found = cursor->at < cursor->end && *cursor->at == mark;
  cursor->at += found;
  return found;
}

static bool refuse(const Cursor *cursor, const char *cause, GError **error) {
  g_autofree char *valid = g_utf8_make_valid(cause, -1);
  g_set_error(error, MS_ERROR, MS_ERROR_FORMAT, _("line %u: this is not JSON: %s."),
              1 + ms_count_line_breaks(cursor->start, cursor->at), valid);
  return false;
}

static json_t *parse(Cursor *cursor, size_t flags, GError **error) {
  json_error_t failure;
  json_t *value = json_loadb(cursor->at, (size_t)(cursor->end - cursor->at),
                             JSON_REJECT_DUPLICATES | flags, &failure);
  cursor->at += failure.position;
  if (!value)
    refuse(cursor, failure.text, error);
  return value;
}

/* An item at a time, since a whole tree takes ten times the memory of its text. */
static bool read_root_array(MsImportSource *source, Cursor *cursor, GError **error) {
  g_auto(Flattener) flattener = start_sheet(source, source->stem, source->name);
  for (guint number = 1; !take(cursor, ']'); number++) {
    if (number > 1 && !take(cursor, ','))
      return refuse(cursor, _("a comma or “]” is missing"), error);
    g_autoptr(json_t) item = parse(cursor, JSON_DISABLE_EOF_CHECK | JSON_DECODE_ANY, error);
    if (!item || !add_record(&flattener, item, number, error))
      return false;
  }
  take(cursor, '\0');
  return cursor->at == cursor->end || refuse(cursor, _("text follows the array"), error);
}

bool ms_read_json(MsImportSource *source, GBytes *text, GError **error) {
  gsize length = g_bytes_get_size(text);
  const char *data = length ? g_bytes_get_data(text, NULL) : "";
  gsize mark = length >= 3 && memcmp(data, MS_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
  Cursor cursor = {data, data + mark, data + length};
  if (take(&cursor, '['))
    return read_root_array(source, &cursor, error);
  g_autoptr(json_t) root = parse(&cursor, 0, error);
  if (!root)
    return false;
  if (!add_held_sheets(source, root, error))
    return false;
  if (source->sheets->len > 0)
    return true;

  g_autoptr(json_t) records = dup_keyed_records(root);
  if (records)
    return add_sheet(source, source->stem, source->name, records, error);
  g_set_error_literal(error, MS_ERROR, MS_ERROR_FORMAT,
                      _("it is neither an array of objects nor an object that holds one."));
  return false;
}
