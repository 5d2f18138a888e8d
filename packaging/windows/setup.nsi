; Installs for the present user alone, so it needs no administrator.
!include MUI2.nsh
!include Integration.nsh

!define PROGRAM "$INSTDIR\bin\chalknet.exe"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Chalknet"

InstallDir "$LOCALAPPDATA\Programs\Chalknet"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
BrandingText "Chalknet ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Czech
!insertmacro MUI_LANGUAGE Russian

LangString IS_OPEN ${LANG_ENGLISH} "Chalknet is open. Save your work, close it and try again."
LangString IS_OPEN ${LANG_CZECH} "Chalknet je otevřený. Uložte svou práci, zavřete ho a zkuste to znovu."
LangString IS_OPEN ${LANG_RUSSIAN} "Chalknet открыт. Сохраните работу, закройте его и повторите попытку."

; A running program cannot be opened for writing. It is never ended by force, as it may hold unsaved work.
!macro WAIT_UNTIL_CLOSED
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IS_OPEN)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Our own kinds of file open by a double-click. Tables only get Chalknet under Open With.
!macro FOR_EACH_SUFFIX ACTION
  !insertmacro ${ACTION} chalknet own
  !insertmacro ${ACTION} lesson own
  !insertmacro ${ACTION} assignment own
  !insertmacro ${ACTION} csv other
  !insertmacro ${ACTION} xlsx other
  !insertmacro ${ACTION} ods other
!macroend

!macro CLAIM SUFFIX KIND
  WriteRegStr HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" Chalknet.File ""
  !if ${KIND} == own
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" Chalknet.File
  !endif
!macroend

!macro RELEASE SUFFIX KIND
  DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" Chalknet.File
  ReadRegStr $0 HKCU "${CLASSES}\.${SUFFIX}" ""
  ${If} $0 == Chalknet.File
    DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}" ""
  ${EndIf}
!macroend

Section
  !insertmacro WAIT_UNTIL_CLOSED
  ; An earlier version knows best which files were its own.
  ${If} ${FileExists} "${PROGRAM}"
    ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'
  ${EndIf}

  SetOutPath $INSTDIR
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath $DOCUMENTS
  CreateShortcut "$SMPROGRAMS\Chalknet.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\Chalknet.File" "" Chalknet
  WriteRegStr HKCU "${CLASSES}\Chalknet.File\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\Chalknet.File\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro FOR_EACH_SUFFIX CLAIM
  ${NotifyShell_AssocChanged}

  WriteRegStr HKCU "${ENTRY}" DisplayName Chalknet
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro WAIT_UNTIL_CLOSED
  !insertmacro FOR_EACH_SUFFIX RELEASE
  DeleteRegKey HKCU "${CLASSES}\Chalknet.File"
  DeleteRegKey HKCU "${ENTRY}"
  ${NotifyShell_AssocChanged}
  Delete "$SMPROGRAMS\Chalknet.lnk"

  ; File by file, so that whatever a user has put in these folders stays.
  !include "${FOLDER}/../removal.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
SectionEnd
