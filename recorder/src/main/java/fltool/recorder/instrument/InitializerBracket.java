package fltool.recorder.instrument;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Reports the start and the end of a static initializer, so that its lines stay apart from the test that caused it. */
final class InitializerBracket extends Bracket {
    private final String className;

    InitializerBracket(MethodVisitor next, int classVersion, String className) {
        super(next, classVersion);
        this.className = className;
    }

    @Override
    void onEntry() {
        mv.visitLdcInsn(className);
        call("initializerStarted", "(Ljava/lang/String;)V");
    }

    @Override
    void onExit(boolean threw) {
        call(threw ? "initializerThrew" : "initializerReturned", "()V");
    }

    private void call(String name, String descriptor) {
        mv.visitMethodInsn(Opcodes.INVOKESTATIC, Transformer.PROBES, name, descriptor, false);
    }
}
