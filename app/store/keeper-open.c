#include "model/problem.h"
#include "store/disk.h"
#include "store/keeper-private.h"

#include <glib/gi18n.h>

typedef struct {
  char *path;
  MsClaim *claim;
  MsOrigin *origin;
  MsDocument *document, *base;
  guint64 saved_state;
  MsJournal *restored;
  GPtrArray *orphans, *copies; /* MsJournal, and the MsDocument of each */
} Opening;

static void free_opening(gpointer data) {
  Opening *opening = data;
  g_free(opening->path);
  g_clear_pointer(&opening->claim, ms_claim_free);
  g_clear_pointer(&opening->origin, ms_origin_free);
  g_clear_object(&opening->document);
  g_clear_object(&opening->base);
  g_clear_pointer(&opening->restored, ms_journal_free);
  g_ptr_array_unref(opening->orphans);
  g_ptr_array_unref(opening->copies);
  g_free(opening);
}

static void take_orphan(Opening *opening, MsJournal *journal) {
  g_autoptr(MsJournal) orphan = journal;
  g_autoptr(MsDocument) recovered = ms_journal_read(orphan, NULL);
  if (!recovered)
    return;
  /* A kill just after a save leaves a store whose edits are all in the file. */
  if (ms_keeper_same_content(opening->base, recovered)) {
    ms_journal_erase(orphan);
  } else if (!opening->restored &&
             g_strcmp0(ms_journal_label(orphan)->stamp, opening->origin->stamp) == 0 &&
             ms_keeper_turn_into(opening->document, recovered, _("Restore Unsaved Edits"), NULL)) {
    opening->restored = g_steal_pointer(&orphan);
  } else {
    g_ptr_array_add(opening->orphans, g_steal_pointer(&orphan));
    g_ptr_array_add(opening->copies, g_steal_pointer(&recovered));
  }
}

static bool open_project(Opening *opening, GError **error) {
  g_autofree char *real_path = ms_disk_dup_real_path(opening->path);
  opening->claim = ms_claim_new(real_path, error);
  if (!opening->claim || !(opening->document = ms_project_load(real_path, &opening->origin, error)))
    return false;
  if (opening->origin->form == MS_FORM_SHEET) {
    g_set_error_literal(error, MS_ERROR, MS_ERROR_FORMAT, _("This is a sheet, not a project."));
    return ms_disk_blame(error, real_path);
  }
  opening->base = ms_document_copy(opening->document);
  opening->saved_state = ms_document_state(opening->document);
  g_autoptr(GPtrArray) orphans = ms_journal_take_orphans(real_path);
  while (orphans->len > 0)
    take_orphan(opening, g_ptr_array_steal_index(orphans, 0));
  /* Resolving here spares the window's first frame. */
  ms_document_problems(opening->document);
  return true;
}

static void open_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Opening *opening = data;
  GError *error = NULL;
  if (open_project(opening, &error)) {
    g_task_return_boolean(task, TRUE);
    return;
  }
  g_clear_pointer(&opening->claim, ms_claim_free);
  g_task_return_error(task, error);
}

void ms_keeper_open(const char *path, GAsyncReadyCallback callback, gpointer data) {
  Opening *opening = g_new(Opening, 1);
  *opening = (Opening){.path = g_strdup(path),
                       .orphans = g_ptr_array_new_with_free_func((GDestroyNotify)ms_journal_free),
                       .copies = g_ptr_array_new_with_free_func(g_object_unref)};
  g_autoptr(GTask) task = g_task_new(NULL, NULL, callback, data);
  g_task_set_task_data(task, opening, free_opening);
  g_task_run_in_thread(task, open_in_thread);
}

MsKeeper *ms_keeper_open_finish(GAsyncResult *result, MsRecovered *recovered, GError **error) {
  if (!g_task_propagate_boolean(G_TASK(result), error))
    return NULL;
  Opening *opening = g_task_get_task_data(G_TASK(result));
  *recovered =
      (MsRecovered){opening->restored != NULL, g_ptr_array_new_with_free_func(g_object_unref)};
  for (guint i = 0; i < opening->copies->len; i++)
    g_ptr_array_add(recovered->copies,
                    ms_keeper_recover_document(g_ptr_array_steal_index(opening->orphans, 0),
                                               opening->copies->pdata[i]));
  MsKeeper *self = ms_keeper_new_unsettled(opening->document,
                                           opening->restored ? g_steal_pointer(&opening->restored)
                                                             : ms_journal_new());
  self->claim = g_steal_pointer(&opening->claim);
  ms_keeper_settle(self, g_steal_pointer(&opening->origin), opening->base, opening->saved_state);
  return self;
}
