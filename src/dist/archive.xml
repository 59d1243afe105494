<?xml version="1.0" encoding="UTF-8"?>
<!-- The installation. Its layout is the checkout's, so that the manual's commands and links hold in both. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 http://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
    <format>zip</format>
  </formats>
  <files>
    <file>
      <source>precedent</source>
      <fileMode>0755</fileMode>
      <lineEnding>unix</lineEnding>
    </file>
    <file>
      <source>src/dist/precedent.cmd</source>
      <fileMode>0644</fileMode>
      <lineEnding>dos</lineEnding>
    </file>
    <file>
      <source>${project.build.directory}/precedent.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/bom.json</source>
      <fileMode>0644</fileMode>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}</directory>
      <outputDirectory/>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>CONTRIBUTING.md</include>
        <include>docs/**</include>
        <include>examples/**</include>
        <!-- The manual links to these. -->
        <include>src/main/resources/rules/**</include>
        <include>src/main/resources/processes/**</include>
        <include>src/main/resources/dev/precedent/store/**</include>
      </includes>
      <excludes>
        <exclude>**/target/**</exclude>
        <exclude>**/precedent.db*</exclude>
      </excludes>
    </fileSet>
  </fileSets>
</assembly>
