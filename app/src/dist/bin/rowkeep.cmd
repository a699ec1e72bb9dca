@echo off
rem Runs Rowkeep on Windows.
setlocal
for %%F in ("%~dp0..") do set "install=%%~fF"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
if exist "%install%\runtime\bin\java.exe" set "java=%install%\runtime\bin\java"
"%java%" "@%install%\bin\java.options" "-Drowkeep.install=%install%" %ROWKEEP_JAVA_OPTS% -jar "%install%\rowkeep.jar" %*
exit /b %ERRORLEVEL%
