; Chalknet.exe in the zip: starts the program, which has to stand among its libraries.
!include FileFunc.nsh
SilentInstall silent

Section
  ${GetParameters} $0
  Exec '"$EXEDIR\bin\chalknet.exe" $0'
SectionEnd
