<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out what the launcher runs, and packs the archives. pom.xml calls these targets. -->
<project name="packaging">
  <property name="built" value="${project.build.directory}"/>
  <property name="duckdb" value="${org.duckdb:duckdb_jdbc:jar}"/>
  <property name="top" value="rowkeep-${project.version}"/>

  <condition property="system" value="macos">
    <os family="mac"/>
  </condition>
  <condition property="system" value="windows" else="linux">
    <os family="windows"/>
  </condition>
  <condition property="cpu" value="arm64" else="amd64">
    <os arch="aarch64"/>
  </condition>

  <!-- With its native library beside it, DuckDB's driver unpacks nothing at start. -->
  <target name="libraries">
    <unzip src="${duckdb}" dest="${built}/lib">
      <patternset includes="libduckdb_java.so_${system}_${cpu}"/>
    </unzip>
    <zip destfile="${built}/lib/duckdb_jdbc.jar">
      <zipfileset src="${duckdb}" excludes="libduckdb_java.so_*"/>
    </zip>
    <!-- The launcher compares the sources with this file. -->
    <touch file="${built}/built"/>
  </target>

  <!-- Packs what every archive holds, and any files that it is given. -->
  <presetdef name="pack-tar">
    <tar compression="gzip" longfile="posix">
      <tarfileset dir="${built}/contents" excludes="bin/rowkeep" prefix="${top}"/>
      <tarfileset dir="${built}/contents" includes="bin/rowkeep" prefix="${top}" filemode="755"/>
    </tar>
  </presetdef>

  <target name="contents">
    <sync todir="${built}/contents">
      <fileset dir="${built}" includes="rowkeep.jar lib/*.jar"/>
      <fileset dir="src/dist"/>
      <fileset dir=".." includes="LICENSE *.md docs/** examples/*.*"/>
    </sync>
    <copy file="../rowkeep" todir="${built}/contents/bin"/>
    <mkdir dir="${built}/contents/completion"/>
    <java jar="${built}/rowkeep.jar" fork="true" failonerror="true" jvm="${java.home}/bin/java"
          output="${built}/contents/completion/rowkeep.bash" logError="true">
      <arg value="completion"/>
    </java>
  </target>

  <target name="archives" depends="contents">
    <pack-tar destfile="${built}/${top}.tar.gz">
      <zipfileset src="${duckdb}" includes="libduckdb_java.so_linux_* libduckdb_java.so_macos_*"
                  prefix="${top}/lib" filemode="644"/>
    </pack-tar>
    <zip destfile="${built}/${top}-windows.zip">
      <zipfileset dir="${built}/contents" excludes="bin/rowkeep systemd/ completion/" prefix="${top}"/>
      <zipfileset src="${duckdb}" includes="libduckdb_java.so_windows_*" prefix="${top}/lib"
                  filemode="644"/>
    </zip>
  </target>

  <target name="runtime" depends="contents">
    <delete dir="${built}/runtime"/>
    <!-- All of Java SE, since plugins and dropped-in JDBC drivers may need any part of it. -->
    <exec executable="${java.home}/bin/jlink" failonerror="true">
      <arg value="--add-modules=java.se,jdk.charsets,jdk.crypto.ec,jdk.httpserver,jdk.localedata"/>
      <arg value="--add-modules=jdk.management,jdk.naming.dns,jdk.net,jdk.security.auth"/>
      <arg value="--add-modules=jdk.unsupported,jdk.zipfs"/>
      <arg line="--strip-debug --no-header-files --no-man-pages"/>
      <arg value="--output=${built}/runtime"/>
    </exec>
    <pack-tar destfile="${built}/${top}-${system}-${cpu}.tar.gz">
      <tarfileset dir="${built}" includes="lib/libduckdb_java.so_${system}_${cpu}" prefix="${top}"/>
      <tarfileset dir="${built}" includes="runtime/**" excludes="runtime/bin/* runtime/lib/jspawnhelper"
                  prefix="${top}"/>
      <tarfileset dir="${built}" includes="runtime/bin/* runtime/lib/jspawnhelper" prefix="${top}"
                  filemode="755"/>
    </pack-tar>
  </target>
</project>
