#include "ui/commands/clipboard.h"

#include "sheet/clipboard-cells.h"
#include "ui/dialogs/paste-dialog.h"

#include <glib/gi18n.h>

bool ms_clipboard_copy(GtkWidget *sheet, MsWorkspace *workspace) {
  MsView *view = ms_workspace_view(workspace);
  if (ms_view_selection_is_ragged(view)) {
    ms_workspace_tell(workspace, "%s",
                      _("Cells can be copied together only if they line up in rows and columns"));
    return false;
  }
  g_autoptr(MsClip) clip = ms_clip_new_selected(view);
  g_autofree char *text = ms_view_dup_selected_text(view);
  GdkContentProvider *forms[] = {gdk_content_provider_new_typed(MS_TYPE_CLIP, clip),
                                 gdk_content_provider_new_typed(G_TYPE_STRING, text)};
  g_autoptr(GdkContentProvider) content =
      gdk_content_provider_new_union(forms, G_N_ELEMENTS(forms));
  gdk_clipboard_set_content(gtk_widget_get_clipboard(sheet), content);
  return true;
}

/* Where to paste, once another program has sent its text. */
typedef struct {
  GtkWidget *sheet;
  MsWorkspace *workspace;
  MsPlace cursor;
} Target;

static void free_target(Target *target) {
  g_object_unref(target->sheet);
  g_object_unref(target->workspace);
  g_free(target);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Target, free_target)

static void paste_text(const Target *target, const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(MsClip) clip = text ? ms_clip_new_from_text(text, &error) : NULL;
  if (!gtk_widget_get_root(target->sheet))
    return;
  MsPlace now = ms_workspace_cursor(target->workspace), was = target->cursor;
  if (now.table != was.table || now.column != was.column || now.row != was.row)
    ms_workspace_tell(target->workspace, "%s",
                      _("Nothing was pasted: the cursor moved before the clipboard answered"));
  else if (clip)
    ms_paste_ask(target->sheet, target->workspace, clip);
  else
    ms_workspace_tell(target->workspace, "%s",
                      error ? error->message : _("The clipboard holds no text"));
}

/* LibreOffice's plain text has spaces for the line breaks in a cell. This form keeps them. */
#define CALC_CELLS "application/x-libreoffice-tsvc"

static void on_calc_cells_read(GObject *memory, GAsyncResult *result, gpointer data) {
  g_autoptr(Target) target = data;
  g_autofree char *text = NULL;
  if (g_output_stream_splice_finish(G_OUTPUT_STREAM(memory), result, NULL) > 0) {
    const char *bytes = g_memory_output_stream_get_data(G_MEMORY_OUTPUT_STREAM(memory));
    gsize size = g_memory_output_stream_get_data_size(G_MEMORY_OUTPUT_STREAM(memory));
    /* Its GTK front end sends UTF-16, in which every tab and line break has a zero byte. */
    text = memchr(bytes, 0, size)
               ? g_utf16_to_utf8((const gunichar2 *)bytes, (glong)size / 2, NULL, NULL, NULL)
               : g_utf8_make_valid(bytes, (gssize)size);
  }
  paste_text(target, text);
}

static void on_calc_cells(GObject *clipboard, GAsyncResult *result, gpointer data) {
  g_autoptr(Target) target = data;
  g_autoptr(GInputStream) cells =
      gdk_clipboard_read_finish(GDK_CLIPBOARD(clipboard), result, NULL, NULL);
  if (!cells) {
    paste_text(target, NULL);
    return;
  }
  g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
  g_output_stream_splice_async(memory, cells, G_OUTPUT_STREAM_SPLICE_CLOSE_SOURCE,
                               G_PRIORITY_DEFAULT, NULL, on_calc_cells_read,
                               g_steal_pointer(&target));
}

static void on_text(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(Target) target = data;
  GdkClipboard *clipboard = GDK_CLIPBOARD(source);
  g_autofree char *text = gdk_clipboard_read_text_finish(clipboard, result, NULL);
  if (text && strpbrk(text, "\t\n") &&
      gdk_content_formats_contain_mime_type(gdk_clipboard_get_formats(clipboard), CALC_CELLS))
    gdk_clipboard_read_async(clipboard, (const char *[]){CALC_CELLS, NULL}, G_PRIORITY_DEFAULT,
                             NULL, on_calc_cells, g_steal_pointer(&target));
  else
    paste_text(target, text);
}

/* Reading our own content at once keeps a paste ahead of the keys that follow. */
static MsClip *dup_own_clip(GdkClipboard *clipboard, bool values) {
  GdkContentProvider *content = gdk_clipboard_get_content(clipboard);
  g_auto(GValue) value = G_VALUE_INIT;
  g_value_init(&value, values ? G_TYPE_STRING : MS_TYPE_CLIP);
  if (!content || !gdk_content_provider_get_value(content, &value, NULL))
    return NULL;
  return values ? ms_clip_new_from_values(g_value_get_string(&value)) : g_value_dup_boxed(&value);
}

void ms_clipboard_paste(GtkWidget *sheet, MsWorkspace *workspace, bool values) {
  GdkClipboard *clipboard = gtk_widget_get_clipboard(sheet);
  g_autoptr(MsClip) clip = dup_own_clip(clipboard, values);
  if (clip) {
    ms_paste_ask(sheet, workspace, clip);
    return;
  }
  Target *target = g_new(Target, 1);
  *target = (Target){g_object_ref(sheet), g_object_ref(workspace), ms_workspace_cursor(workspace)};
  gdk_clipboard_read_text_async(clipboard, NULL, on_text, target);
}
