/* Giving rows names. A reference is a name, and means the first row that has it. So references
 * follow a new name, and an edit is refused if namesakes would hand them to another row. */
#include "base/name.h"
#include "model/builtin-rows-private.h"
#include "model/history-private.h"
#include "model/name-uses-private.h"
#include "model/rename.h"

#include <glib/gi18n.h>

bool ms_text_is_name(const char *text) {
  return text && g_utf8_validate(text, -1, NULL) && !ms_name_equal(text, "") &&
         !ms_text_is_none(text) && !strchr(text, ';');
}

const char *ms_row_owned_name(const MsTable *table, MsRow row) {
  const char *name = ms_row_name(table, row);
  return name && ms_table_find_row(table, name) == row ? name : NULL;
}

static GHashTable *names_new(void) {
  return g_hash_table_new(ms_name_hash, ms_name_equal);
}

static bool is_any_used(const MsTable *table, const gpointer *names, guint count) {
  g_autoptr(GHashTable) set = names_new();
  for (guint i = 0; i < count; i++)
    g_hash_table_add(set, names[i]);
  g_autoptr(GArray) usages =
      ms_subject_dup_usages(&(MsUsedName){MS_SUBJECT_ROWS, table, NULL, set});
  return usages->len > 0;
}

/* The first of the names that some cell uses, or NULL. Each look is a pass over the project. */
static const char *find_used(const MsTable *table, const GPtrArray *names) {
  if (names->len == 0 || !is_any_used(table, names->pdata, names->len))
    return NULL;
  guint first = 0;
  for (guint count = names->len; count > 1;) {
    guint half = count / 2;
    bool in_front = is_any_used(table, names->pdata + first, half);
    first += in_front ? 0 : half;
    count = in_front ? half : count - half;
  }
  return names->pdata[first];
}

static void refuse_handover(MsEdit *edit, const char *name) {
  ms_edit_refuse(edit, MS_ERROR_INVALID,
                 _("What refers to “%s” would pass to another row of that name. Rename one first"),
                 name);
}

GArray *ms_table_dup_shared_names(const MsTable *table) {
  GArray *shared = g_array_new(FALSE, FALSE, sizeof(MsNameOwner));
  ms_document_refresh(table->document);
  for (guint i = 0; table->resolved.has_duplicates && i < ms_table_n_rows(table); i++) {
    const char *name = ms_row_name(table, ms_table_row(table, i));
    MsNameOwner owner = {name, name ? ms_table_find_row(table, name) : MS_NO_ROW};
    if (name && owner.row != ms_table_row(table, i))
      g_array_append_val(shared, owner);
  }
  return shared;
}

void ms_edit_check_name_owners(MsEdit *edit, const MsTable *table, const GArray *before) {
  g_autoptr(GPtrArray) passed = g_ptr_array_new();
  for (guint i = 0; i < before->len; i++) {
    MsNameOwner was = g_array_index(before, MsNameOwner, i);
    MsRow owner = ms_table_find_row(table, was.name);
    if (owner != MS_NO_ROW && owner != was.row)
      g_ptr_array_add(passed, (char *)was.name);
  }
  const char *used = find_used(table, passed);
  if (used)
    refuse_handover(edit, used);
}

/* New names for some rows, worked out before any is typed. */
typedef struct {
  MsTable *table;
  bool rows_move;      /* the names come with their rows' other cells */
  bool *retyped;       /* by row */
  GHashTable *lost;    /* see ms_history_dup_lost_names() */
  GHashTable *owners;  /* afterwards: a name to its first row, plus 1 */
  GHashTable *shared;  /* afterwards: the names of several rows */
  GHashTable *renamed; /* an old name to the one that its references take */
  GPtrArray *at_risk;  /* names whose references would go astray, if they have any */
  GHashTable *clashes; /* each of those to the taken name that is the cause, if one is */
} Naming;

static void clear_naming(Naming *naming) {
  g_free(naming->retyped);
  g_hash_table_unref(naming->lost);
  g_hash_table_unref(naming->owners);
  g_hash_table_unref(naming->shared);
  g_hash_table_unref(naming->renamed);
  g_ptr_array_unref(naming->at_risk);
  g_hash_table_unref(naming->clashes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Naming, clear_naming)

static MsRow next_owner(const Naming *naming, const char *name) {
  return GPOINTER_TO_UINT(g_hash_table_lookup(naming->owners, name)) - 1;
}

static void note_holder(const Naming *naming, const char *name, MsRow row) {
  MsRow other = next_owner(naming, name);
  if (other != MS_NO_ROW && other != row)
    g_hash_table_add(naming->shared, (char *)name);
  if (other == MS_NO_ROW ||
      ms_row_position(naming->table, row) < ms_row_position(naming->table, other))
    g_hash_table_insert(naming->owners, (char *)name, GUINT_TO_POINTER(row + 1));
}

static void note_bystander(const Naming *naming, MsRow row) {
  if (row != MS_NO_ROW && !naming->retyped[row] && ms_row_name(naming->table, row))
    note_holder(naming, ms_row_name(naming->table, row), row);
}

static void note_risk(const Naming *naming, const char *name, const char *taken) {
  g_ptr_array_add(naming->at_risk, (char *)name);
  if (taken)
    g_hash_table_insert(naming->clashes, (char *)name, (char *)taken);
}

/* Decides what becomes of the references to a row's old name. `name` is NULL if it gets none. */
static void plan_row(const Naming *naming, MsRow row, const char *name) {
  MsRow holder = name ? ms_table_find_row(naming->table, name) : MS_NO_ROW;
  bool shared = name && g_hash_table_contains(naming->shared, name);
  if (shared && holder != MS_NO_ROW && next_owner(naming, name) != holder)
    note_risk(naming, name, name);

  const char *old = ms_row_owned_name(naming->table, row);
  if (!old)
    old = g_hash_table_lookup(naming->lost, GUINT_TO_POINTER(row));
  if (!old || (name && g_str_equal(old, name)))
    return;
  MsRow heir = next_owner(naming, old);
  if (naming->rows_move && heir != MS_NO_ROW && heir != row && naming->retyped[heir])
    return;
  bool is_another_row = naming->rows_move && holder != MS_NO_ROW && holder != row;
  if (shared && heir != row)
    note_risk(naming, old, name);
  else if (name && !is_another_row)
    g_hash_table_insert(naming->renamed, (char *)old, (char *)name);
  else if (heir != MS_NO_ROW)
    note_risk(naming, old, NULL);
}

/* References that wait for a row to be named again must not mix with those of another. */
static void protect_waiting_references(const Naming *naming) {
  g_autoptr(GHashTable) waiting = names_new();
  g_autoptr(GPtrArray) old_names = g_ptr_array_new();
  g_autoptr(GPtrArray) new_names = g_ptr_array_new();
  GHashTableIter iter;
  gpointer key = NULL, name = NULL;
  g_hash_table_iter_init(&iter, naming->lost);
  while (g_hash_table_iter_next(&iter, &key, &name))
    if (!naming->retyped[GPOINTER_TO_UINT(key)])
      g_hash_table_add(waiting, name);
  g_hash_table_iter_init(&iter, naming->renamed);
  while (g_hash_table_iter_next(&iter, &key, &name)) {
    if (g_hash_table_contains(waiting, name)) {
      g_ptr_array_add(old_names, key);
      g_ptr_array_add(new_names, name);
    }
  }
  if (find_used(naming->table, new_names))
    for (guint i = 0; i < old_names->len; i++)
      note_risk(naming, old_names->pdata[i], new_names->pdata[i]);
}

/* The commit would add a fresh built-in row, which would get the references. */
static void protect_builtin_names(MsEdit *edit, const Naming *naming) {
  const MsBuiltinRows *builtin = ms_builtin_rows(naming->table->kind);
  g_autoptr(GPtrArray) cleared = g_ptr_array_new();
  for (guint i = 0; i < builtin->n_rows; i++) {
    const char *name = builtin->rows[i][0];
    MsRow row = ms_table_find_row(naming->table, name);
    if (row != MS_NO_ROW && naming->retyped[row] && next_owner(naming, name) == MS_NO_ROW &&
        !g_hash_table_contains(naming->renamed, name))
      g_ptr_array_add(cleared, (char *)name);
  }
  const char *used = find_used(naming->table, cleared);
  if (used)
    ms_edit_refuse(edit, MS_ERROR_INVALID,
                   _("“%s” is built in and in use. Type a new name over it, or delete the row"),
                   used);
}

typedef enum { NAMES_ALONE, NAMES_WITH_CHARTS, NAMES_WITH_ROWS } NamesComing;

static void type_names(MsEdit *edit, MsTable *table, const MsRow *rows, const char *const *texts,
                       guint count, NamesComing coming) {
  if (count == 0 || ms_edit_error(edit))
    return;
  ms_document_refresh(table->document);
  g_auto(Naming) naming = {.table = table,
                           .rows_move = coming == NAMES_WITH_ROWS,
                           .retyped = ms_rows_dup_mask(table, rows, count),
                           .lost = ms_history_dup_lost_names(table),
                           .owners = names_new(),
                           .shared = names_new(),
                           .renamed = names_new(),
                           .at_risk = g_ptr_array_new(),
                           .clashes = names_new()};
  g_autoptr(GPtrArray) names = g_ptr_array_new_full(count, g_free);
  for (guint i = 0; i < count; i++) {
    char *name = ms_text_is_name(texts[i]) ? ms_name_dup_clean(texts[i]) : NULL;
    g_ptr_array_add(names, name);
    if (name) {
      note_holder(&naming, name, rows[i]);
      note_bystander(&naming, ms_table_find_row(table, name));
    }
  }
  for (guint i = 0; table->resolved.has_duplicates && i < ms_table_n_rows(table); i++)
    note_bystander(&naming, ms_table_row(table, i));
  for (guint i = 0; i < count; i++)
    plan_row(&naming, rows[i], names->pdata[i]);
  protect_waiting_references(&naming);
  protect_builtin_names(edit, &naming);

  const char *used = find_used(table, naming.at_risk);
  const char *taken = used ? g_hash_table_lookup(naming.clashes, used) : NULL;
  if (taken && ms_name_equal(taken, used))
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("“%s” is the name of another row, which is in use"),
                   taken);
  else if (taken)
    ms_edit_refuse(edit, MS_ERROR_INVALID,
                   _("The name “%s” is taken, and other cells refer to “%s”"), taken, used);
  else if (used)
    refuse_handover(edit, used);
  g_autoptr(GArray) usages =
      g_hash_table_size(naming.renamed) > 0
          ? ms_subject_dup_usages(&(MsUsedName){MS_SUBJECT_ROWS, table, NULL, naming.renamed})
          : NULL;
  g_autoptr(GArray) charts = usages && coming != NAMES_ALONE ? ms_table_dup_charts(table) : NULL;
  for (guint i = 0; i < count; i++)
    ms_edit_set(edit, table->roles[MS_ROLE_NAME], rows[i],
                names->pdata[i] ? names->pdata[i] : texts[i]);
  if (usages)
    ms_edit_rewrite_usages(edit, usages);
  if (charts)
    ms_edit_rename_in_charts(edit, charts, naming.renamed);
}

/* Why the row cannot be called `name`, or NULL. */
static const char *find_flaw(const MsTable *table, MsRow row, const char *name) {
  if (!table->roles[MS_ROLE_NAME])
    return _("the rows of this table have no names");
  if (!ms_text_is_name(name))
    return name && strchr(name, ';') ? _("a name cannot hold “;”") : _("a name is needed");
  MsRow owner = ms_table_find_row(table, name);
  return owner == MS_NO_ROW || owner == row ? NULL : _("another row has that name");
}

void ms_edit_rename_row(MsEdit *edit, MsTable *table, MsRow row, const char *name) {
  const char *flaw = find_flaw(table, row, name);
  g_autofree char *label = ms_row_dup_label(table, row);
  if (flaw)
    ms_edit_refuse(edit, MS_ERROR_INVALID, _("Cannot rename “%s”: %s"), label, flaw);
  else
    type_names(edit, table, &row, &name, 1, NAMES_WITH_CHARTS);
}

void ms_edit_type_names_of_rows(MsEdit *edit, MsTable *table, const MsRow *rows,
                                const char *const *texts, guint count) {
  type_names(edit, table, rows, texts, count, NAMES_WITH_ROWS);
}

void ms_edit_type_names_alone(MsEdit *edit, MsTable *table, const MsRow *rows,
                              const char *const *texts, guint count) {
  type_names(edit, table, rows, texts, count, NAMES_ALONE);
}

void ms_edit_type_column(MsEdit *edit, MsColumn *column, const MsRow *rows,
                         const char *const *texts, guint count) {
  if (ms_edit_error(edit))
    return;
  if (column->spec->role == MS_ROLE_NAME) {
    type_names(edit, column->table, rows, texts, count, NAMES_WITH_CHARTS);
    return;
  }
  for (guint i = 0; i < count; i++)
    ms_edit_set(edit, column, rows[i], texts[i]);
}

void ms_edit_type(MsEdit *edit, MsColumn *column, MsRow row, const char *text) {
  ms_edit_type_column(edit, column, &row, &text, 1);
}
