<project default="test">
  <property environment="env"/>
  <path id="classes">
    <pathelement location="build/classes"/>
    <pathelement path="${env.CLASSPATH}"/>
  </path>
  <target name="test">
    <mkdir dir="build/classes"/>
    <mkdir dir="build/test-reports"/>
    <!-- Ant leaves out line numbers unless debug is set. -->
    <javac srcdir="source:tests" destdir="build/classes" classpathref="classes" includeantruntime="false"/>
    <junit fork="true">
      <classpath refid="classes"/>
      <formatter type="xml"/>
      <batchtest todir="build/test-reports"><fileset dir="tests"/></batchtest>
    </junit>
  </target>
</project>
