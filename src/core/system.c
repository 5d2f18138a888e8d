#include "core/system.h"

#include <gio/gio.h>
#include <stdint.h>
#include <unistd.h>

#ifdef G_OS_WIN32

#include <sys/locking.h>
#include <windows.h>

static void
prepare_stream (int file, DWORD standard_handle)
{
  HANDLE console = GetStdHandle (standard_handle);
  DWORD mode;

  _setmode (file, O_BINARY);
  if (GetConsoleMode (console, &mode))
    SetConsoleMode (console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

char **
system_start (char **argv)
{
  SetConsoleOutputCP (CP_UTF8);
  prepare_stream (STDOUT_FILENO, STD_OUTPUT_HANDLE);
  prepare_stream (STDERR_FILENO, STD_ERROR_HANDLE);
  /* Pango's own back end for Windows may draw boxes in place of letters. */
  g_setenv ("PANGOCAIRO_BACKEND", "fc", FALSE);
  /* Schools' graphics drivers vary, and the panels are drawn by Cairo anyway. */
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  /* GLib would start a session bus, which outlives the window and keeps an upgrade from replacing its files. */
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", FALSE);
  return g_win32_get_command_line ();
}

char *
system_data_folder (const char *configured, const char *kind)
{
  g_autofree char *prefix = g_win32_get_package_installation_directory_of_module (NULL);

  return g_build_filename (prefix, "share", kind, NULL);
}

char *
system_file_id (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

char *
system_real_path (const char *path)
{
  g_autofree gunichar2 *wide = g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
  g_autofree gunichar2 *real = g_new (gunichar2, G_MAXINT16);
  HANDLE file = CreateFileW (wide, 0, 0, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);

  if (file == INVALID_HANDLE_VALUE)
    return NULL;

  DWORD length = GetFinalPathNameByHandleW (file, real, G_MAXINT16, 0);
  CloseHandle (file);
  return length > 0 && length < G_MAXINT16 ? g_utf16_to_utf8 (real, length, NULL, NULL, NULL) : NULL;
}

void
system_copy_access (int file, const GStatBuf *old)
{
}

gboolean
system_try_lock (int file)
{
  return _locking (file, _LK_NBLCK, 1) == 0;
}

#else

#include <signal.h>
#include <sys/file.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

char **
system_start (char **argv)
{
  /* Past a limit on file size, a save then fails with a message, as on a full disk. */
  signal (SIGXFSZ, SIG_IGN);
#ifdef M_ARENA_MAX
  /* A heap for each thread would take 64 MiB of a limited address space, which bulk_fits() had counted as free. */
  struct rlimit space;
  if (getrlimit (RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
    mallopt (M_ARENA_MAX, 1);
#endif
  return g_strdupv (argv);
}

char *
system_data_folder (const char *configured, const char *kind)
{
  return g_strdup (configured);
}

/* GIO would shorten "link/../name" without following the link. */
char *
system_file_id (const char *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino)
                                     : NULL;
}

char *
system_real_path (const char *path)
{
  return realpath (path, NULL);
}

void
system_copy_access (int file, const GStatBuf *old)
{
  G_GNUC_UNUSED gboolean is_kept = fchown (file, old->st_uid, old->st_gid) == 0 || fchown (file, -1, old->st_gid) == 0;

  fchmod (file, old->st_mode & 0777);
}

gboolean
system_try_lock (int file)
{
  return flock (file, LOCK_EX | LOCK_NB) == 0;
}

#endif

#ifdef __linux__

#include <sys/mman.h>

#define OPEN_FILES "/proc/self/fd"
#define HUGE_PAGE ((size_t) 2 << 20)

void
system_advise_huge_pages (char *block, size_t size)
{
  size_t before_first_page = -(guintptr) block % HUGE_PAGE;

  if (size >= 2 * HUGE_PAGE)
    madvise (block + before_first_page, (size - before_first_page) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

int
system_open_unnamed (const char *folder, int mode)
{
  return g_access (OPEN_FILES, X_OK) == 0 ? g_open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
}

gboolean
system_give_name (int unnamed, const char *path)
{
  g_autofree char *link = g_strdup_printf (OPEN_FILES "/%d", unnamed);

  return linkat (AT_FDCWD, link, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

#else

void
system_advise_huge_pages (char *block, size_t size)
{
}

int
system_open_unnamed (const char *folder, int mode)
{
  return -1;
}

gboolean
system_give_name (int unnamed, const char *path)
{
  return FALSE;
}

#endif
