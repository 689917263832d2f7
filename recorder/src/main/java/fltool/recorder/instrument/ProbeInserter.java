package fltool.recorder.instrument;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Numbers the lines of one class and has a probe put before each. It adds no field and no method. */
final class ProbeInserter extends ClassVisitor {
    private final int firstId;
    private final boolean isTest;
    private final Set<String> skipped;
    private final List<Integer> lineOfId = new ArrayList<>();
    private String className;
    private int classVersion;
    private boolean hasCode;

    /** {@code skipped} holds methods, as name and descriptor, that are to stay as they are. */
    ProbeInserter(ClassVisitor next, int firstId, boolean isTest, Set<String> skipped) {
        super(Opcodes.ASM9, next);
        this.firstId = firstId;
        this.isTest = isTest;
        this.skipped = skipped;
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        className = name.replace('/', '.');
        classVersion = version;
        super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
        if ((access & (Opcodes.ACC_BRIDGE | Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0
                || (!skipped.isEmpty() && skipped.contains(name + descriptor))) {
            return next;
        }
        boolean isInitializer = name.equals("<clinit>");
        hasCode |= !isInitializer && (access & Opcodes.ACC_SYNTHETIC) == 0;
        if (isInitializer) {
            next = new InitializerBracket(next, classVersion, className);
        }
        return new LineProbes(next, this, isTest);
    }

    /** A new id for a line, or with zero, for a method's slot. */
    int nextId(int line) {
        lineOfId.add(line);
        return firstId + lineOfId.size() - 1;
    }

    /** The line of each id, from the first id on. */
    int[] lines() {
        int[] lines = new int[lineOfId.size()];
        for (int at = 0; at < lines.length; at++) {
            lines[at] = lineOfId.get(at);
        }
        return lines;
    }

    boolean lacksLineNumbers() {
        return hasCode && lineOfId.isEmpty();
    }
}
