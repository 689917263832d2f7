package fltool.recorder.instrument;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Numbers the lines of one class and has a probe put before each. It adds no field and no method. */
final class ProbeInserter extends ClassVisitor {
    private final int firstId;
    private final boolean isTest;
    private final Set<String> skipped;
    private final Map<Integer, Integer> idByLine = new LinkedHashMap<>();
    private String className;
    private boolean hasFrames;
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
        hasFrames = (version & 0xFFFF) >= Opcodes.V1_6;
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
            next = new InitializerBracket(next, className, hasFrames);
        }
        return new LineProbes(next, this, isTest ? "testLine" : "line");
    }

    int idOf(int line) {
        Integer id = idByLine.get(line);
        if (id == null) {
            id = firstId + idByLine.size();
            idByLine.put(line, id);
        }
        return id;
    }

    /** The line of each id, from the first id on. */
    int[] lines() {
        int[] lines = new int[idByLine.size()];
        int at = 0;
        for (int line : idByLine.keySet()) {
            lines[at++] = line;
        }
        return lines;
    }

    boolean lacksLineNumbers() {
        return hasCode && idByLine.isEmpty();
    }
}
