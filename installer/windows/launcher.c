/* Runs `python -m ui` inside this process, so that the taskbar and Task Manager show Parlor.
 * The build defines RUNTIME (Python's folder, relative to this program's), PYTHON_DLL and
 * PYTHON_EXE. */

#define _WIN32_WINNT 0x0A00
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768

typedef int (*PythonMain)(int argc, wchar_t **argv);

/* Ignore PYTHON* variables, write no bytecode, and read text as UTF-8 rather than cp932. */
static wchar_t *const OPTIONS[] = {L"-I", L"-B", L"-X", L"utf8", L"-m", L"ui"};

static wchar_t *in_runtime(const wchar_t *name) {
    static wchar_t path[LONGEST_PATH];
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wcscat_s(path, LONGEST_PATH, L"\\..\\" RUNTIME L"\\");
    wcscat_s(path, LONGEST_PATH, name);
    return _wfullpath(NULL, path, 0);
}

static PythonMain load_python(void) {
    AddDllDirectory(in_runtime(L"."));
    HMODULE python = LoadLibraryExW(in_runtime(PYTHON_DLL), NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return python ? (PythonMain)(void *)GetProcAddress(python, "Py_Main") : NULL;
}

int wmain(int argc, wchar_t **argv) {
    PythonMain python_main = load_python();
    if (!python_main) {
        MessageBoxW(NULL,
                    L"起動に必要なファイルを読み込めません。Parlor をもう一度インストールしてください。\n"
                    L"お店のデータは消えません。",
                    L"Parlor", MB_ICONERROR);
        return 1;
    }

    int count = 0;
    wchar_t *arguments[argc + ARRAYSIZE(OPTIONS)];
    /* This becomes sys.executable, which multiprocessing starts with options of its own. */
    arguments[count++] = in_runtime(PYTHON_EXE);
    for (size_t i = 0; i < ARRAYSIZE(OPTIONS); i++)
        arguments[count++] = OPTIONS[i];
    for (int i = 1; i < argc; i++)
        arguments[count++] = argv[i];
    return python_main(count, arguments);
}
