@echo off
rem Runs Precedent from an installation.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java"
set "classes=%~dp0lib\precedent.jar"
if defined PRECEDENT_CLASSPATH set "classes=%classes%;%PRECEDENT_CLASSPATH%"
"%java%" %JAVA_OPTS% --enable-native-access=ALL-UNNAMED -cp "%classes%" dev.precedent.cli.Main %*
exit /b %ERRORLEVEL%
