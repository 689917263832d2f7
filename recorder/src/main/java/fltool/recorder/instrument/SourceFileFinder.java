package fltool.recorder.instrument;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;

/** Reads the name of a class's source file. */
final class SourceFileFinder extends ClassVisitor {
    private String fileName;

    private SourceFileFinder() {
        super(Opcodes.ASM9);
    }

    /** Null if the class does not say. */
    static String find(ClassReader reader) {
        SourceFileFinder finder = new SourceFileFinder();
        reader.accept(finder, ClassReader.SKIP_CODE);
        return finder.fileName;
    }

    @Override
    public void visitSource(String source, String debug) {
        fileName = source;
    }
}
